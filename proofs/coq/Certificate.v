(** The certificate checker, and its soundness theorem. *)

From Coq Require Import Arith Bool List Permutation.
From Surecell Require Import Rules Solution Matching Blind Simulation Members.
Import ListNotations.

Definition card_eq_dec (a b : card) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

(** Each of the 52 cards is either home, or in play once. Soundness needs only that none is there twice. *)
Definition has_whole_deck (p : position) : bool :=
  forallb (fun c => count_occ card_eq_dec (in_play p) c
                    =? if value (rank_of c) <=? cards_home (home p) (suit_of c) then 0 else 1) deck.

Definition holds_in (blind : classes) (set : members) (v : view) : bool :=
  negb (all_home (view_home v)) && forallb (fun w => has (in_order w) set) (steps blind v).

(** The start is a member, no member is won, and every move from a member leads to a member. *)
Definition check_certificate (start : position) (blind : classes) (set : members) : bool :=
  has_whole_deck start && has (in_order (view_of start)) set && every (holds_in blind set) set.

Lemma whole_deck_distinct p : has_whole_deck p = true -> NoDup (in_play p).
Proof.
  intros H. apply (NoDup_count_occ card_eq_dec). intros c.
  assert (I : In c deck).
  { destruct c as [r s]. apply in_flat_map. exists r. split; [destruct r | destruct s]; cbn; tauto. }
  apply (proj1 (forallb_forall _ _) H), Nat.eqb_eq in I. rewrite I. destruct (_ <=? _); auto.
Qed.

Lemma in_order_covers v p : covers v p -> covers (in_order v) p.
Proof. intros []. constructor; eauto using matching_right, sort_reorders. Qed.

Lemma closed_set_traps blind set p : every (holds_in blind set) set = true ->
  winnable p -> NoDup (in_play p) -> forall v, has v set = true -> covers v p -> False.
Proof.
  intros closed W. induction W as [p won | p after M _ IH]; intros D v member C;
    destruct (andb_prop _ _ (every_has _ _ _ closed member)) as [not_won stays].
  - destruct C. red in won. cbn in won. now subst.
  - specialize (IH (move_keeps_distinct _ _ M D)).
    destruct (simulation blind _ _ _ C D M) as [| (w & I & C')]; [eauto|].
    rewrite forallb_forall in stays. eauto using in_order_covers.
Qed.

Theorem check_certificate_sound start blind set :
  check_certificate start blind set = true -> ~ winnable start.
Proof.
  intros [[whole member]%andb_prop closed]%andb_prop W.
  eapply closed_set_traps; eauto using whole_deck_distinct, in_order_covers, view_of_covers.
Qed.
