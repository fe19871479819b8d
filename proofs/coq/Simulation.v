(** The blind game has a move for every real move that is not a reordering, and its safe moves are real ones. *)

From Coq Require Import Arith Bool Lia List Permutation.
From Surecell Require Import Rules Solution Deck Safe Matching Blind.
Import ListNotations.
Unset Lia Cache.

(** Building by suit reads the suit, so then no class may be blind. *)
Definition may_be_blind (game : rules) (blind : classes) : Prop := build game = BySuit -> forall r red, blind r red = false.

Section Simulation.
  Variables (game : rules) (blind : classes).
  Hypothesis allowed : may_be_blind game blind.

  (** * A view covers a position if it is that position, in some order, less some suits of blind classes *)

  Definition seen_as (c : card) (f : face) : Prop :=
    f = face_of c \/ f = suitless (rank_of c) (is_red (suit_of c)) /\ blind (rank_of c) (is_red (suit_of c)) = true.

  Inductive cell_seen_as : option card -> option face -> Prop :=
  | empty_cell : cell_seen_as None None
  | full_cell c f : seen_as c f -> cell_seen_as (Some c) (Some f).

  Inductive covers : view -> position -> Prop :=
  | covering h cells columns cells' columns' :
      matching cell_seen_as cells cells' -> matching (Forall2 seen_as) columns columns' ->
      covers (View h cells' columns') (Position h cells columns).

  Local Hint Constructors cell_seen_as covers : core.
  Local Hint Resolve matching_add Forall2_app : core.

  Lemma view_of_covers p : covers (view_of p) p.
  Proof.
    destruct p. constructor; apply matching_map.
    - intros []; constructor. now left.
    - intros column. apply Forall2_map. now left.
  Qed.

  Lemma seen_as_class c f : seen_as c f -> face_rank f = rank_of c /\ looks_red f = is_red (suit_of c).
  Proof. destruct c as [r []]; now intros [-> | [-> _]]. Qed.

  Lemma seen_as_possible c f : seen_as c f -> In (suit_of c) (possible_suits f).
  Proof. destruct c as [r []]; intros [-> | [-> _]]; cbn; auto. Qed.

  Lemma seen_as_moved c f : seen_as c f -> seen_as c (as_moved blind f).
  Proof.
    intros H. unfold as_moved. destruct (seen_as_class _ _ H) as [-> ->].
    destruct (blind _ _) eqn:E; [now right | easy].
  Qed.

  Lemma all_seen_as_moved cards faces : Forall2 seen_as cards faces -> Forall2 seen_as cards (map (as_moved blind) faces).
  Proof. induction 1; cbn; auto using seen_as_moved. Qed.

  (** * No card is in play twice, so a suitless card cannot be one whose suit is showing elsewhere *)

  Lemma shows_sound c c' f : seen_as c' f -> shows c f = true -> c' = c.
  Proof.
    destruct c as [r []], c' as [r' []]; intros [-> | [-> _]] H; try discriminate;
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

  (** * Each way of putting cards down *)

  Lemma steps_home_complete c f v h cells columns :
    seen_as c f -> covers v (Position h cells columns) -> goes_home h c ->
    ~ In c (in_play (Position h cells columns)) ->
    exists w, In w (steps_home f v) /\ covers w (Position (with_card_home h (suit_of c)) cells columns).
  Proof.
    intros S C G N. destruct (is_showing c v) eqn:E; [now apply (is_showing_sound _ _ _ C) in E|].
    inversion C; subst. exists (View (with_card_home h (suit_of c)) cells' columns'). split; [|auto].
    apply in_flat_map. exists (suit_of c). split; [now apply seen_as_possible|].
    destruct (seen_as_class _ _ S) as [-> _]. rewrite G, Nat.eqb_refl.
    destruct c as [r s]. cbn [rank_of suit_of]. rewrite E, andb_false_r. now left.
  Qed.

  Lemma onto_cells_complete c f l r cells :
    seen_as c f -> matching cell_seen_as (l ++ None :: r) cells ->
    exists cells', In cells' (onto_cells f cells) /\ matching cell_seen_as (l ++ Some c :: r) cells'.
  Proof.
    intros S M. apply matching_pick in M as (cell & others & I & E & M). inversion E; subst.
    exists (Some f :: others). split; [|auto]. apply in_flat_map. exists (None, others). cbn. auto.
  Qed.

  Lemma marks_build_complete c f parent g :
    seen_as c f -> seen_as parent g -> builds_on game c parent -> marks_build game f g = true.
  Proof.
    intros S S' [_ B]. unfold marks_build. destruct (build game) eqn:E; [| |easy].
    - destruct (seen_as_class _ _ S) as [_ ->], (seen_as_class _ _ S') as [_ ->].
      now destruct (is_red (suit_of c)), (is_red (suit_of parent)).
    - unfold seen_as in S, S'. rewrite (allowed E) in S, S'.
      destruct S as [-> | []], S' as [-> | []]; try easy. cbn. rewrite B. now destruct (suit_of parent).
  Qed.

  Lemma face_fits_complete c f column column' :
    seen_as c f -> Forall2 seen_as column column' -> fits game c column -> face_fits game f column' = true.
  Proof.
    intros S [|parent g ? ? S' _] F; unfold face_fits; destruct (seen_as_class _ _ S) as [-> _].
    - now apply fitsb_exact in F.
    - rewrite (marks_build_complete _ _ _ _ S S' F). destruct (seen_as_class _ _ S') as [-> _]. apply Nat.eqb_eq, F.
  Qed.

  Lemma onto_columns_complete above above' c f alone l column r columns :
    Forall2 seen_as above above' -> seen_as c f -> matching (Forall2 seen_as) (l ++ column :: r) columns ->
    fits game c column -> (column = [] -> alone = false) ->
    exists columns', In columns' (onto_columns game above' f alone columns)
                     /\ matching (Forall2 seen_as) (l ++ (above ++ c :: column) :: r) columns'.
  Proof.
    intros U S M F A. apply matching_pick in M as (column' & others & I & E & M).
    exists ((above' ++ f :: column') :: others). split; [|auto].
    assert (H : match column', alone with [], true => false | _, _ => face_fits game f column' end = true).
    { pose proof (face_fits_complete _ _ _ _ S E F). destruct E; [now rewrite A | easy]. }
    unfold onto_columns. rewrite (proj2 (existsb_exists _ _)).
    - apply in_flat_map. exists (column', others). rewrite H. cbn. auto.
    - exists column'. rewrite (picks_sound _ _ _ I). cbn. auto.
  Qed.

  (** * Each way of taking them *)

  Lemma lifts_complete c under above : may_carry game above c -> forall source, Forall2 seen_as (above ++ c :: under) source ->
    exists above' f under', In (above', f, under') (lifts game source)
                            /\ Forall2 seen_as above above' /\ seen_as c f /\ Forall2 seen_as under under'.
  Proof.
    induction above as [|top above IH]; intros C source E; inversion E as [|? g ? rest S F]; subst.
    - exists [], g, rest. cbn. auto.
    - destruct C as (U%is_unlimited_exact & B & C), (IH C _ F) as (above' & f & under' & I & ? & ?).
      exists (g :: above'), f, under'. split; [right | auto].
      rewrite U, (face_fits_complete _ _ _ _ S F) by now destruct above. apply in_map_iff. now exists (above', f, under').
  Qed.

  Definition followed (v : view) (after : position) : Prop :=
    covers v after \/ exists w, In w (steps game blind v) /\ covers w after.

  Lemma followed_from_cell c v h l r columns after :
    covers v (Position h (l ++ Some c :: r) columns) ->
    ~ In c (in_play (Position h (l ++ None :: r) columns)) ->
    put game [] c (Position h (l ++ None :: r) columns) after -> followed v after.
  Proof.
    intros V N P. inversion V as [? ? ? cells' columns' C K]; subst.
    destruct (matching_pick _ _ _ _ _ C) as (cell & others & I & E & M). inversion E as [|? f S]; subst.
    assert (step : forall w, In w (steps_from_cell game blind h columns' (Some f, others)) -> covers w after ->
                             followed (View h cells' columns') after).
    { right. exists w. split; [|easy]. apply in_or_app. left. apply in_flat_map. eauto. }
    inversion P as [? ? ? ? G | ? ? l' r' | ? ? ? ? l' column r' F]; subst.
    - destruct (steps_home_complete c f (View h (None :: others) columns') h (l ++ None :: r) columns)
        as (w & J & W); auto.
      apply (step w); [|easy]. apply in_or_app. auto.
    - left. constructor; [|easy]. eapply matching_reorder; [symmetry|]; eassumption.
    - destruct (onto_columns_complete [] [] c (as_moved blind f) false l' column r' columns') as (new & J & W);
        auto using seen_as_moved.
      apply (step (View h (None :: others) new)); [|auto]. apply in_or_app. auto using in_map.
  Qed.

  Lemma followed_from_column above c v h cells l under r after :
    covers v (Position h cells (l ++ (above ++ c :: under) :: r)) -> may_carry game above c ->
    ~ In c (in_play (Position h cells (l ++ under :: r))) ->
    put game above c (Position h cells (l ++ under :: r)) after -> followed v after.
  Proof.
    intros V carry N P. inversion V as [? ? ? cells' columns' C K]; subst.
    destruct (matching_pick _ _ _ _ _ K) as (source & others & I & E & M).
    destruct (lifts_complete _ _ _ carry _ E) as (above' & f & under' & L & B & S & U).
    assert (step : forall w, In w (steps_of_lift game blind h cells' others (above', f, under')) -> covers w after ->
                             followed (View h cells' columns') after).
    { right. exists w. split; [|easy]. apply in_or_app. right. apply in_flat_map.
      exists (source, others). split; [easy|]. apply in_flat_map. eauto. }
    inversion P as [? ? ? ? G | ? ? l' r' | ? ? ? ? l' column r' F same_above same_card [same_home same_cells same]]; subst.
    - inversion B; subst.
      destruct (steps_home_complete c f (View h cells' (under' :: others)) h cells (l ++ under :: r))
        as (w & J & W); auto.
      apply (step w); [|easy]. apply in_or_app. left. apply in_or_app. auto.
    - inversion B; subst.
      destruct (onto_cells_complete c (as_moved blind f) l' r' cells') as (new & J & W); auto using seen_as_moved.
      apply (step (View h new (under' :: others))); [|auto].
      apply in_or_app. left. apply in_or_app. right. apply in_map_iff. eauto.
    - symmetry in same.
      assert (back : under = column ->
                     followed (View h cells' columns') (Position h cells (l' ++ (above ++ c :: column) :: r'))).
      { intros <-. left. eauto using matching_reorder. }
      destruct (two_places _ _ _ _ _ _ same) as [| (rest & source_others & target_others)]; [auto|].
      assert (under = column \/ (column = [] -> is_empty under' = false)) as [|A]; [|auto|].
      { destruct U, column; auto. now right. }
      destruct (onto_columns_complete above (map (as_moved blind) above') c (as_moved blind f) (is_empty under')
                                      [] column rest others)
        as (new & J & W); eauto using seen_as_moved, all_seen_as_moved, matching_left.
      apply (step (View h cells' (under' :: new))).
      + apply in_or_app. right. apply in_map_iff. eauto.
      + constructor; [easy|]. apply matching_left with ([] ++ under :: (above ++ c :: column) :: rest); [|auto].
        rewrite <- (Permutation_middle l'), target_others. apply perm_swap.
  Qed.

  Theorem simulation v p after : covers v p -> proper p -> move game p after -> followed v after.
  Proof.
    intros V R (above & c & between & C & T & P). pose proof (taken_is_gone _ _ _ _ T R).
    destruct T; eauto using followed_from_cell, followed_from_column.
  Qed.

  (** * Safe moves *)

  Lemma overdue_is_safe h c f : seen_as c f -> is_out h c -> is_overdue game h f = true -> safe game h c.
  Proof.
    unfold is_overdue, is_out. intros S O H. destruct (seen_as_class _ _ S) as [E _]. rewrite E in H.
    destruct (forallb _ (possible_suits f)) eqn:own; [|easy]. rewrite forallb_forall in own, H. split.
    - specialize (own _ (seen_as_possible _ _ S)). apply Nat.leb_le in own. unfold goes_home. lia.
    - intros d B. assert (I : In (suit_of d) suits) by (destruct (suit_of d); cbn; auto). apply H in I.
      change (marks_build game _ f) with (marks_build game (face_of d) f) in I.
      rewrite (marks_build_complete d _ c f) in I by (easy || now left).
      apply Nat.leb_le in I. destruct B. unfold is_out. lia.
  Qed.

  Lemma safe_choices_taken v p choice : covers v p -> In choice (safe_choices game v) ->
    exists c between f w, take [] c p between /\ seen_as c f /\ covers w between /\ In choice (safe_choice game f w).
  Proof.
    intros [h cells columns cells' columns' C K] [H | H]%in_app_or; apply in_flat_map in H as ([held others] & I & H).
    - destruct (matching_picked _ _ _ _ _ C I) as (l & ? & r & -> & E & M). destruct E as [|c f S]; [easy|].
      exists c, (Position h (l ++ None :: r) columns), f, (View h (None :: others) columns').
      split; [constructor | auto 6].
    - destruct (matching_picked _ _ _ _ _ K I) as (l & ? & r & -> & E & M). destruct E as [|c f under under' S]; [easy|].
      exists c, (Position h cells (l ++ under :: r)), f, (View h cells' (under' :: others)).
      split; [apply (from_column []) | auto 6].
  Qed.

  (** [w] covers a position that is won in fewer than [n] moves. *)
  Definition nearer (n : nat) (w : view) : Prop :=
    exists fewer after, fewer < n /\ wins_in game fewer after /\ proper after /\ covers w after.

  Lemma safe_choice_is_nearer v p n choice : covers v p -> proper p -> wins_in game n p ->
    In choice (safe_choices game v) -> exists w, In w choice /\ nearer n w.
  Proof.
    intros V R W (c & [h cells columns] & f & w & T & S & C & I)%(safe_choices_taken _ _ _ V).
    unfold safe_choice in I. replace (view_home w) with h in I by now inversion C.
    destruct (is_overdue game h f) eqn:E; [|easy]. apply (overdue_is_safe _ _ _ S) in E.
    2: { pose proof (proj2 R _ (taken_in_play _ _ _ _ T)) as O. now rewrite <- (take_home _ _ _ _ T) in O. }
    destruct (steps_home_complete _ _ _ _ _ _ S C (proj1 E) (taken_is_gone _ _ _ _ T R)) as (next & J & C').
    destruct (safe_move_shortens _ _ _ _ _ _ _ R T E W) as (fewer & L & W'). exists next. split.
    - destruct (steps_home f w); [easy|]. now destruct I as [<- | []].
    - eexists fewer, _. eauto 6 using put_keeps_proper, (to_home game _ _ cells columns (proj1 E)).
  Qed.

  (** What both kinds of certificate rest on: no choice loses the trail of a win. *)
  Theorem every_choice_is_nearer forced v p n choice : covers v p -> proper p -> wins_in game n p ->
    In choice (choices game blind forced v) -> all_home (view_home v) = true \/ exists w, In w (v :: choice) /\ nearer n w.
  Proof.
    intros V R W I. unfold choices in I. destruct (forced_choices game forced v) eqn:E.
    - destruct I as [<- | []], W as [p won | n p after M W].
      + left. destruct V. red in won. cbn in won. now subst.
      + right. pose proof (move_keeps_proper _ _ _ M R).
        destruct (simulation _ _ _ V R M) as [| (w & ? & ?)]; [exists v | exists w]; (split; [cbn; auto|]); exists n, after; auto.
    - right. rewrite <- E in I. destruct forced; [|easy].
      destruct (safe_choice_is_nearer _ _ _ _ V R W I) as (w & ? & ?). exists w. cbn. auto.
  Qed.
End Simulation.
