(** No card is in two places, from the start of a game to its end. *)

From Coq Require Import Arith Bool Lia List Permutation.
From Surecell Require Import Rules.
Import ListNotations.
Unset Lia Cache.

Definition card_eq_dec (a b : card) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Definition in_cell (cell : option card) : list card := match cell with Some c => [c] | None => [] end.
Definition in_play (p : position) : list card := flat_map in_cell (cells p) ++ concat (columns p).
Definition is_out (h : foundations) (c : card) : Prop := cards_home h (suit_of c) < value (rank_of c).

Definition proper (p : position) : Prop := NoDup (in_play p) /\ forall c, In c (in_play p) -> is_out (home p) c.

(** Each of the 52 cards is either home, or in play once. Soundness needs only that none is there twice. *)
Definition has_whole_deck (p : position) : bool :=
  forallb (fun c => count_occ card_eq_dec (in_play p) c
                    =? if value (rank_of c) <=? cards_home (home p) (suit_of c) then 0 else 1) deck.

Lemma whole_deck_proper p : has_whole_deck p = true -> proper p.
Proof.
  intros H.
  assert (E : forall c, count_occ card_eq_dec (in_play p) c
                        = if value (rank_of c) <=? cards_home (home p) (suit_of c) then 0 else 1).
  { intros [r s]. apply Nat.eqb_eq, (proj1 (forallb_forall _ _) H).
    apply in_flat_map. exists r. split; [destruct r | destruct s]; cbn; tauto. }
  split.
  - apply (NoDup_count_occ card_eq_dec). intros c. rewrite E. destruct (_ <=? _); auto.
  - intros c I%(count_occ_In card_eq_dec). rewrite E in I. apply Nat.leb_gt. now destruct (_ <=? _).
Qed.

Lemma value_injective r r' : value r = value r' -> r = r'.
Proof. assert (H : forall r, nth (pred (value r)) ranks Ace = r) by now intros []. intros E. now rewrite <- (H r), E. Qed.

Lemma none_out_when_won p c : is_won p -> ~ is_out (home p) c.
Proof. unfold is_out. intros ->. destruct c as [[] []]; cbn; lia. Qed.

(** * Foundations *)

Lemma cards_home_after h s s' :
  (s' = s /\ cards_home (with_card_home h s) s' = 1 + cards_home h s')
  \/ (s' <> s /\ cards_home (with_card_home h s) s' = cards_home h s').
Proof. destruct h, s, s'; (now left) || now right. Qed.

Lemma next_is_lowest h c d : goes_home h c -> is_out h d ->
  suit_of d = suit_of c -> value (rank_of d) <= value (rank_of c) -> d = c.
Proof. destruct c, d. unfold goes_home, is_out. cbn. intros G O -> L. f_equal. apply value_injective. lia. Qed.

Lemma stays_out h c d : goes_home h c -> d <> c -> is_out h d -> is_out (with_card_home h (suit_of c)) d.
Proof.
  intros G N O. pose proof (next_is_lowest _ _ _ G O) as L. unfold goes_home, is_out in *.
  destruct (cards_home_after h (suit_of c) (suit_of d)) as [[S ->] | [_ ->]]; [|easy].
  apply Nat.nle_gt. intros B. apply N, L; [easy|]. rewrite S in B. lia.
Qed.

(** * Moves *)

Lemma take_home above c p between : take above c p between -> home between = home p.
Proof. now intros []. Qed.

Lemma take_in_play above c p between : take above c p between -> Permutation (in_play p) (c :: above ++ in_play between).
Proof.
  intros []; unfold in_play; cbn [Rules.cells Rules.columns]; rewrite ?flat_map_app, ?concat_app; cbn.
  - now rewrite <- !Permutation_middle.
  - rewrite <- !app_assoc. cbn. rewrite <- !Permutation_middle. constructor.
    now rewrite (Permutation_app_swap_app (concat l)), Permutation_app_swap_app.
Qed.

Lemma taken_in_play above c p between : take above c p between -> In c (in_play p).
Proof. intros ->%take_in_play. now left. Qed.

Lemma taken_is_gone above c p between : take above c p between -> proper p -> ~ In c (in_play between).
Proof. intros T [D _] I. rewrite (take_in_play _ _ _ _ T) in D. apply NoDup_cons_iff in D as [[] _]. auto with datatypes. Qed.

Lemma left_is_out above c p between d :
  take above c p between -> proper p -> In d (in_play between) -> is_out (home between) d.
Proof. intros T [_ O] I. rewrite (take_home _ _ _ _ T). apply O. rewrite (take_in_play _ _ _ _ T). auto with datatypes. Qed.

Lemma reordered_proper p q : Permutation (in_play p) (in_play q) -> home q = home p -> proper p -> proper q.
Proof. intros P H [D O]. split; [now rewrite <- P|]. intros c. rewrite <- P, H. apply O. Qed.

Lemma put_keeps_proper game above c p between after :
  take above c p between -> put game above c between after -> proper p -> proper after.
Proof.
  intros T P R. pose proof (take_in_play _ _ _ _ T) as E. pose proof (take_home _ _ _ _ T) as H. destruct P.
  - split.
    + destruct R as [D _]. rewrite E in D. now inversion D.
    + intros d I. apply stays_out; [easy | | exact (left_is_out _ _ _ _ d T R I)].
      intros ->. exact (taken_is_gone _ _ _ _ T R I).
  - apply (reordered_proper p); [|easy..]. now rewrite (take_in_play _ _ _ _ (from_cell _ _ _ _ _)).
  - apply (reordered_proper p); [|easy..]. now rewrite (take_in_play _ _ _ _ (from_column _ _ _ _ _ _ _)).
Qed.

Lemma move_keeps_proper game p after : move game p after -> proper p -> proper after.
Proof. intros (above & c & between & _ & T & P). eauto using put_keeps_proper. Qed.

(** * A card that can be taken alone has none on it *)

Definition on_top (c : card) (p : position) : Prop := Forall (fun column => ~ In c (tl column)) (columns p).

Lemma absent_on_top c p : ~ In c (in_play p) -> Forall (fun column => ~ In c column) (columns p).
Proof. intros N. apply Forall_forall. intros column I J. apply N, in_or_app. right. apply in_concat. eauto. Qed.

Lemma taken_was_on_top c p between : take [] c p between -> proper p -> on_top c p.
Proof.
  intros T R. pose proof (absent_on_top _ _ (taken_is_gone _ _ _ _ T R)) as A.
  assert (W : forall columns, Forall (fun column => ~ In c column) columns -> Forall (fun column => ~ In c (tl column)) columns).
  { apply Forall_impl. intros []; cbn; tauto. }
  inversion T; subst; unfold on_top; cbn in *; [auto|]. rewrite Forall_app, Forall_cons_iff in *. cbn. intuition.
Qed.
