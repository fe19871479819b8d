(** The members of a certificate, found from its start.

    Coq finds these faster than it could read them. Nothing is proved of the search, and nothing
    need be: what it finds goes to [check_certificate] or [check_length]. *)

From Coq Require Import List NArith.
From Surecell Require Import Rules Blind Members Shortest.
Import ListNotations.

(** The set so far, and those of its members whose moves have yet to be followed. *)
Definition frontier : Type := members * list view.

(** * For a game that cannot be won *)

(** Safe moves are followed at once, [depth] of them at most. So only members with no safe card wait,
    and those are the same in whatever order a certificate took its safe cards. *)
Fixpoint meet (game : rules) (forced : forcing) (depth : nat) (state : frontier) (v : view) : frontier :=
  let (set, waiting) := state in
  let v := in_order v in
  if has v set then state else
  match depth, forced_choices game forced v with
  | S depth, choice :: _ => fold_left (meet game forced depth) choice (with_member v 0 set, waiting)
  | _, _ => (with_member v 0 set, v :: waiting)
  end.

Definition visit (game : rules) (blind : classes) (forced : forcing) (state : frontier) : frontier :=
  match state with
  | (set, v :: waiting) => fold_left (meet game forced 52) (steps game blind v) (set, waiting)
  | (_, []) => state
  end.

(** The size of any valid certificate will do for [most]. *)
Definition reachable (game : rules) (start : position) (blind : classes) (forced : forcing) (most : N) : members :=
  fst (N.iter most (visit game blind forced) (meet game forced 52 (Leaf, []) (view_of start))).

(** * For a length. Members are met in order of cost, so each has its lowest. *)

Definition meet_at (at_least cost : nat) (state : frontier) (v : view) : frontier :=
  let (set, waiting) := state in
  let v := in_order v in
  if has v set then state else if is_too_far at_least v cost then state else (with_member v cost set, v :: waiting).

Definition next_layer (game : rules) (forced : forcing) (at_least : nat) '(set, layer) (cost : nat) : frontier :=
  fold_left (fun state v => fold_left (meet_at at_least cost) (hd [] (choices game no_classes forced v)) state)
            layer (set, []).

Definition nearer_than (game : rules) (start : position) (forced : forcing) (at_least : nat) : members :=
  let v := in_order (view_of start) in
  fst (fold_left (next_layer game forced at_least) (seq 1 at_least) (with_member v 0 Leaf, [v])).
