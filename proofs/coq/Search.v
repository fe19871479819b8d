(** The members of a certificate that can be reached from its start.

    Coq finds these faster than it could read them. Nothing is proved of the search, and nothing
    need be: what it finds goes to [check_certificate]. *)

From Coq Require Import List NArith.
From Surecell Require Import Rules Blind Members.
Import ListNotations.

(** The set so far, and those of its members whose moves have yet to be followed. *)
Definition frontier : Type := members * list view.

Definition meet (state : frontier) (v : view) : frontier :=
  let (set, waiting) := state in
  let v := in_order v in
  if has v set then state else (with_member v set, v :: waiting).

Definition visit (blind : classes) (state : frontier) : frontier :=
  match state with
  | (set, v :: waiting) => fold_left meet (steps blind v) (set, waiting)
  | (_, []) => state
  end.

Definition reachable (start : position) (blind : classes) (most : N) : members :=
  fst (N.iter most (visit blind) (meet (Leaf, []) (view_of start))).
