(** Whatever classes are blind, the blind game has a move for every real move that is not a reordering. *)

From Coq Require Import Arith Bool List Permutation.
From Surecell Require Import Rules Matching Blind.
Import ListNotations.

(** * A view covers a position if it is that position, in some order, less some suits *)

Definition seen_as (c : card) (f : face) : Prop :=
  f = face_of c \/ f = suitless (rank_of c) (is_red (suit_of c)).

Inductive cell_seen_as : option card -> option face -> Prop :=
| empty_cell : cell_seen_as None None
| full_cell c f : seen_as c f -> cell_seen_as (Some c) (Some f).

Inductive covers : view -> position -> Prop :=
| covering h cells columns cells' columns' :
    matching cell_seen_as cells cells' -> matching (Forall2 seen_as) columns columns' ->
    covers (View h cells' columns') (Position h cells columns).

Local Hint Constructors cell_seen_as covers : core.
Local Hint Resolve matching_add : core.

Lemma view_of_covers p : covers (view_of p) p.
Proof.
  destruct p. constructor; apply matching_map.
  - intros []; constructor. now left.
  - intros column. apply Forall2_map. now left.
Qed.

Lemma seen_as_class c f : seen_as c f -> face_rank f = rank_of c /\ looks_red f = is_red (suit_of c).
Proof. destruct c as [r []]; now intros [-> | ->]. Qed.

Lemma seen_as_moved blind c f : seen_as c f -> seen_as c (as_moved blind f).
Proof.
  intros H. unfold as_moved. destruct (seen_as_class _ _ H) as [-> ->].
  destruct (blind _ _); [now right | easy].
Qed.

(** * No card is in play twice

    That is why a suitless card cannot be one whose suit is showing elsewhere. *)

Definition in_cell (cell : option card) : list card := match cell with Some c => [c] | None => [] end.
Definition in_play (p : position) : list card := flat_map in_cell (cells p) ++ concat (columns p).

Lemma take_in_play c p between : take c p between -> Permutation (in_play p) (c :: in_play between).
Proof.
  intros []; unfold in_play; cbn [Rules.cells Rules.columns]; rewrite ?flat_map_app, ?concat_app; cbn;
    now rewrite <- !Permutation_middle.
Qed.

Lemma move_keeps_distinct p after : move p after -> NoDup (in_play p) -> NoDup (in_play after).
Proof.
  intros (c & between & T & P) D. rewrite (take_in_play _ _ _ T) in D. destruct P.
  - now inversion D.
  - now rewrite (take_in_play c _ _ (from_cell _ _ _ _ _)).
  - now rewrite (take_in_play c _ _ (from_column _ _ _ _ _ _)).
Qed.

Lemma value_injective r r' : value r = value r' -> r = r'.
Proof. assert (H : forall r, nth (pred (value r)) ranks Ace = r) by now intros []. intros E. now rewrite <- (H r), E. Qed.

Lemma shows_sound c c' f : seen_as c' f -> shows c f = true -> c' = c.
Proof.
  destruct c as [r []], c' as [r' []]; intros [-> | ->] H; try discriminate;
    apply Nat.eqb_eq, value_injective in H; cbn in H; now subst.
Qed.

Lemma is_showing_sound c v p : covers v p -> is_showing c v = true -> In c (in_play p).
Proof.
  intros [h cells columns cells' columns' C K] H. apply in_or_app.
  apply orb_true_iff in H as [H | H]; apply existsb_exists in H as (x & I & H); [left | right].
  - destruct (matching_partner _ _ _ _ C I) as (cell & I' & E). destruct E as [|c' f S]; [discriminate|].
    apply in_flat_map. exists (Some c'). split; [easy|]. left. eauto using shows_sound.
  - destruct (matching_partner _ _ _ _ K I) as (column & I' & F). apply existsb_exists in H as (f & J & H).
    destruct (Forall2_partner _ _ _ _ F J) as (c' & J' & S). rewrite (shows_sound _ _ _ S H) in J'.
    apply in_concat. eauto.
Qed.

(** * Each way of putting a card down *)

Lemma steps_home_complete c f v h cells columns :
  seen_as c f -> covers v (Position h cells columns) -> goes_home h c ->
  ~ In c (in_play (Position h cells columns)) ->
  exists w, In w (steps_home f v) /\ covers w (Position (with_card_home h (suit_of c)) cells columns).
Proof.
  intros S C G N. destruct (is_showing c v) eqn:E; [now apply (is_showing_sound _ _ _ C) in E|].
  inversion C; subst. exists (View (with_card_home h (suit_of c)) cells' columns'). split; [|auto].
  apply in_flat_map. exists (suit_of c). split.
  - destruct c as [r []], S as [-> | ->]; cbn; auto.
  - destruct (seen_as_class _ _ S) as [-> _]. rewrite G, Nat.eqb_refl.
    destruct c as [r s]. cbn [rank_of suit_of]. rewrite E, andb_false_r. now left.
Qed.

Lemma onto_cells_complete c f l r cells :
  seen_as c f -> matching cell_seen_as (l ++ None :: r) cells ->
  exists cells', In cells' (onto_cells f cells) /\ matching cell_seen_as (l ++ Some c :: r) cells'.
Proof.
  intros S M. apply matching_pick in M as (cell & others & I & E & M). inversion E; subst.
  exists (Some f :: others). split; [|auto]. apply in_flat_map. exists (None, others). cbn. auto.
Qed.

Lemma face_fits_complete c f column column' :
  seen_as c f -> Forall2 seen_as column column' -> fits c column -> face_fits f column' = true.
Proof.
  intros S [|parent g ? ? S' _]; [easy|]. intros [V R]. unfold face_fits.
  destruct (seen_as_class _ _ S) as [-> ->], (seen_as_class _ _ S') as [-> ->].
  apply eqb_false_iff in R. rewrite R. now apply Nat.eqb_eq.
Qed.

Lemma picks_sound {A} (row : list A) : forall x others, In (x, others) (picks row) -> In x row.
Proof.
  induction row; [easy|]. intros x others [H | H]; [left; congruence|].
  apply in_map_iff in H as ([] & [= <- _] & H). right. eauto.
Qed.

Lemma onto_columns_complete c f alone l column r columns :
  seen_as c f -> matching (Forall2 seen_as) (l ++ column :: r) columns -> fits c column ->
  (column = [] -> alone = false) ->
  exists columns', In columns' (onto_columns f alone columns)
                   /\ matching (Forall2 seen_as) (l ++ (c :: column) :: r) columns'.
Proof.
  intros S M F A. apply matching_pick in M as (column' & others & I & E & M).
  exists ((f :: column') :: others). split; [|auto].
  assert (H : match column' with [] => negb alone | _ => face_fits f column' end = true).
  { pose proof (face_fits_complete _ _ _ _ S E F). destruct E; [now rewrite A | easy]. }
  unfold onto_columns. rewrite (proj2 (existsb_exists _ _)) by eauto using picks_sound.
  apply in_flat_map. exists (column', others). rewrite H. cbn. auto.
Qed.

(** * Each way of taking one *)

Section Simulation.
  Variable blind : classes.

  Definition followed (v : view) (after : position) : Prop :=
    covers v after \/ exists w, In w (steps blind v) /\ covers w after.

  Lemma followed_from_cell c v h l r columns after :
    covers v (Position h (l ++ Some c :: r) columns) ->
    ~ In c (in_play (Position h (l ++ None :: r) columns)) ->
    put c (Position h (l ++ None :: r) columns) after -> followed v after.
  Proof.
    intros V N P. inversion V as [? ? ? cells' columns' C K]; subst.
    destruct (matching_pick _ _ _ _ _ C) as (cell & others & I & E & M). inversion E as [|? f S]; subst.
    assert (step : forall w, In w (steps_from_cell blind h columns' (Some f, others)) -> covers w after ->
                             followed (View h cells' columns') after).
    { right. exists w. split; [|easy]. apply in_or_app. left. apply in_flat_map. eauto. }
    inversion P as [? ? ? G | ? l' r' | ? ? l' column r' F]; subst.
    - destruct (steps_home_complete c f (View h (None :: others) columns') h (l ++ None :: r) columns)
        as (w & J & W); auto.
      apply (step w); [|easy]. apply in_or_app. auto.
    - left. constructor; [|easy]. eapply matching_reorder; [symmetry|]; eassumption.
    - destruct (onto_columns_complete c (as_moved blind f) false l' column r' columns') as (new & J & W);
        auto using seen_as_moved.
      apply (step (View h (None :: others) new)); [|auto]. apply in_or_app. auto using in_map.
  Qed.

  Lemma followed_from_column c v h cells l under r after :
    covers v (Position h cells (l ++ (c :: under) :: r)) ->
    ~ In c (in_play (Position h cells (l ++ under :: r))) ->
    put c (Position h cells (l ++ under :: r)) after -> followed v after.
  Proof.
    intros V N P. inversion V as [? ? ? cells' columns' C K]; subst.
    destruct (matching_pick _ _ _ _ _ K) as (source & others & I & E & M).
    inversion E as [|? f ? under' S U]; subst.
    assert (step : forall w, In w (steps_from_column blind h cells' (f :: under', others)) -> covers w after ->
                             followed (View h cells' columns') after).
    { right. exists w. split; [|easy]. apply in_or_app. right. apply in_flat_map. eauto. }
    inversion P as [? ? ? G | ? l' r' | ? ? l' column r' F [same_home same_cells same]]; subst.
    - destruct (steps_home_complete c f (View h cells' (under' :: others)) h cells (l ++ under :: r))
        as (w & J & W); auto.
      apply (step w); [|easy]. apply in_or_app. auto.
    - destruct (onto_cells_complete c (as_moved blind f) l' r' cells') as (new & J & W); auto using seen_as_moved.
      apply (step (View h new (under' :: others))); [|auto].
      apply in_or_app. right. apply in_or_app. left. apply in_map_iff. eauto.
    - symmetry in same.
      assert (back : under = column -> followed (View h cells' columns') (Position h cells (l' ++ (c :: column) :: r'))).
      { intros <-. left. eauto using matching_reorder. }
      destruct (two_places _ _ _ _ _ _ same) as [| (rest & source_others & target_others)]; [auto|].
      assert (under = column \/ (column = [] -> is_empty under' = false)) as [|A]; [|auto|].
      { destruct U, column; auto. now right. }
      destruct (onto_columns_complete c (as_moved blind f) (is_empty under') [] column rest others)
        as (new & J & W); eauto using seen_as_moved, matching_left.
      apply (step (View h cells' (under' :: new))).
      + apply in_or_app. right. apply in_or_app. right. apply in_map_iff. eauto.
      + constructor; [easy|]. apply matching_left with ([] ++ under :: (c :: column) :: rest); [|auto].
        rewrite <- (Permutation_middle l'), target_others. apply perm_swap.
  Qed.

  Theorem simulation v p after : covers v p -> NoDup (in_play p) -> move p after -> followed v after.
  Proof.
    intros V D (c & between & T & P). rewrite (take_in_play _ _ _ T) in D. apply NoDup_cons_iff in D as [N _].
    destruct T; eauto using followed_from_cell, followed_from_column.
  Qed.
End Simulation.
