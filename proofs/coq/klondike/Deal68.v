(** Deal 68 of Klondike by threes is lost even if the foundations and the whole stock are forgotten. Coq finds the
    views. *)

From Coq Require Import NArith.
From Surecell Require Import Klondike Closed Gathering.

Theorem deal_68_unwinnable : ~ can_be_won klondike_by_threes (klondike_deal 68).
Proof.
  apply (check_views_sound _ _ (views_from klondike_by_threes (klondike_deal 68) 0 false 2000)).
  vm_cast_no_check (eq_refl true).
Qed.
