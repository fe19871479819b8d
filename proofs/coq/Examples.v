(** No soundness theorem is vacuous: each checker accepts something, and refuses its twin. *)

From Coq Require Import List NArith.
From Surecell Require Import Rules Solution Deck Safe Blind Members Certificate Bound Shortest Search.
Import ListNotations.

Definition every_game : list rules :=
  flat_map (fun b => flat_map (fun e => map (Settings b e) [Limited; Unlimited]) [AnyCard; KingsOnly; NoCard])
           [AlternateColour; BySuit; ByRank].

Definition for_every_game (test : rules -> bool) : Prop := forallb test every_game = true.

Local Notation JH := (Card Jack Hearts).
Local Notation QH := (Card Queen Hearts).
Local Notation KH := (Card King Hearts).
Local Notation QS := (Card Queen Spades).
Local Notation KS := (Card King Spades).
Local Notation KC := (Card King Clubs).

Definition with_cells (count : nat) : position :=
  Position (Foundations 12 13 11 11) (repeat None count) [[KC; KH; QH; KS; QS]].

(** The king of clubs can go home, and then nothing can move without a cell. *)
Definition lost : position := with_cells 0.
Definition won : position := with_cells 1.

(** * Solutions *)

Definition win : list written_move :=
  [(Column 1, Home, 1); (Column 1, Cell 1, 1); (Column 1, Home, 1); (Cell 1, Home, 1);
   (Column 1, Cell 1, 1); (Column 1, Home, 1); (Cell 1, Home, 1)].

Example solutions : for_every_game (fun game => check_solution game won win && negb (check_solution game lost win))%bool.
Proof. now vm_compute. Qed.

Example a_run_moves_only_under_unlimited :
  let start := Position (Foundations 13 13 10 12) [] [[QH; KS; JH; KH]; []] in
  map (fun moves => if play (Settings AlternateColour KingsOnly moves) start (Column 1, Column 2, 2) then true else false)
      [Unlimited; Limited] = [true; false].
Proof. now vm_compute. Qed.

(** * Games that cannot be won *)

Definition is_shown_lost (game : rules) (start : position) (blind : classes) (found_by checked_by : forcing) : bool :=
  check_certificate game start blind checked_by (reachable game start blind found_by 1000).

Example certificates : for_every_game (fun game =>
  forallb (fun forced => is_shown_lost game lost no_classes forced forced && negb (is_shown_lost game won no_classes forced forced))
          [ForcedSafe; ForcedNone])%bool.
Proof. now vm_compute. Qed.

Example blind_certificates : for_every_game (fun game =>
  Bool.eqb (is_shown_lost game lost all_classes ForcedSafe ForcedSafe) match build game with BySuit => false | _ => true end).
Proof. now vm_compute. Qed.

Example a_forced_set_is_not_closed :
  let game := Settings BySuit NoCard Limited in
  let start := Position (Foundations 12 13 11 12) [] [[KC; KH; QH]; [KS]] in
  map (is_shown_lost game start no_classes ForcedSafe) [ForcedSafe; ForcedNone] = [true; false].
Proof. now vm_compute. Qed.

(** * Lengths *)

Definition is_shown_to_take (game : rules) (forced : forcing) (at_least : nat) : bool :=
  check_length game won forced at_least (nearer_than game won forced at_least).

Example lengths : for_every_game (fun game =>
  forallb (fun forced => xorb (is_unlimited game) (is_shown_to_take game forced 7) && negb (is_shown_to_take game forced 8))
          [ForcedSafe; ForcedNone])%bool.
Proof. now vm_compute. Qed.

Example the_bound_can_be_met : moves_needed won = length win.
Proof. now vm_compute. Qed.
