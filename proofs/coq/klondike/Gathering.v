(** The members of a certificate of views, read or found.

    Nothing is proved here, and nothing need be: the set goes to [check_views], whose theorem holds for any. *)

From Coq Require Import Arith List NArith.
From Surecell Require Import Rules Klondike Talon Views Trie.
Import ListNotations.

(** * Read from a certificate, which gives the number of each column's dealt cards *)

Definition dealt_at_first (game : variant) (start : layout) : list (list card) :=
  match first_view game start with Some v => dealt_cards v | None => [] end.

Definition still_dealt (at_first : list (list card)) (counts : list nat) : list (list card) :=
  map (fun '(dealt, count) => skipn (length dealt - count) dealt) (combine at_first counts).

(** The [count] lowest digits of a number, of [bits] bits each, and what is left of it. *)
Fixpoint low_digits (bits : N) (count : nat) (number : N) : list nat * N :=
  match count with
  | 0 => ([], number)
  | S count =>
      let (others, rest) := low_digits bits count (N.shiftr number bits) in
      (N.to_nat (N.land number (N.ones bits)) :: others, rest)
  end.

(** From its lowest digit, a member's number has each column's count in 3 bits, each mark in 2, and any foundations
    in 4 each under a 1. *)
Definition view_numbered (at_first : list (list card)) (size : nat) (number : N) : klondike_view :=
  let (counts, number) := low_digits 3 (length at_first) number in
  let (marks, number) := low_digits 2 size number in
  KlondikeView (still_dealt at_first counts)
               (match low_digits 4 4 number with ([c; d; h; s], 1%N) => Some (Foundations c d h s) | _ => None end)
               (map (fun digit => nth digit [NotTracked; Taken; PassedOver] InReach) marks).

Definition views_numbered (game : variant) (start : layout) (numbers : list (list N)) : trie :=
  let read := view_numbered (dealt_at_first game start) (length (talon start)) in
  fold_left (fun set some => fold_left with_view (map read some) set) numbers NoView.

(** * Found from the start, all of one kind *)

Definition follow (game : variant) (first : list card) (state : trie * list klondike_view) : trie * list klondike_view :=
  match state with
  | (set, v :: waiting) =>
      fold_left (fun '(set, waiting) w => if is_covered set w then (set, waiting) else (with_view set w, w :: waiting))
                (view_successors game first v) (set, waiting)
  | (_, []) => state
  end.

(** Up to [most] views that track the first [tracked] cards of the talon are followed. *)
Definition views_from (game : variant) (start : layout) (tracked : nat) (keeps_home : bool) (most : N) : trie :=
  match first_view game start with
  | Some (KlondikeView dealt home marks) =>
      let marks := firstn tracked marks ++ map (fun _ => NotTracked) (skipn tracked marks) in
      let v := KlondikeView dealt (if keeps_home then home else None) marks in
      fst (N.iter most (follow game (talon start)) (OneView v, [v]))
  | None => NoView
  end.
