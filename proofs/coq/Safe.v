(** After a safe move, a position that can be won can be won in fewer moves.

    Nothing is ever put on a safe card, so the win is replayed without it. *)

From Coq Require Import Arith Lia List.
From Surecell Require Import Rules Deck.
Import ListNotations.
Unset Lia Cache.

(** The card can go home, and no card that could be built on it is still out. *)
Definition safe (game : rules) (h : foundations) (c : card) : Prop :=
  goes_home h c /\ forall d, builds_on game d c -> ~ is_out h d.

Section Replay.
  Variables (game : rules) (c : card).

  Local Notation less := (remove card_eq_dec c).

  Definition cleared (cell : option card) : option card :=
    match cell with Some d => if card_eq_dec c d then None else cell | None => None end.

  (** The position with [c] home, from wherever it was. *)
  Definition sent_home (p : position) : position :=
    Position (with_card_home (home p) (suit_of c)) (map cleared (cells p)) (map less (columns p)).

  Lemma cleared_other d : c <> d -> cleared (Some d) = Some d.
  Proof. cbn [cleared]. now destruct (card_eq_dec c d). Qed.

  Lemma less_other above d column : c <> d -> less (above ++ d :: column) = less above ++ d :: less column.
  Proof. rewrite remove_app. cbn [remove]. now destruct (card_eq_dec c d). Qed.

  Local Ltac spread := unfold sent_home; cbn [home cells columns]; rewrite ?map_app; cbn [map].

  (** * A move of [c] itself is left out *)

  Lemma take_unseen p between : take [] c p between -> sent_home p = sent_home between.
  Proof.
    inversion 1; subst; spread; cbn [cleared app remove]; now destruct (card_eq_dec c c).
  Qed.

  Lemma sent_home_absent p : ~ In c (in_play p) ->
    sent_home p = Position (with_card_home (home p) (suit_of c)) (cells p) (columns p).
  Proof.
    intros N. unfold sent_home. f_equal; rewrite <- map_id; apply map_ext_in.
    - intros [d|] I; [|easy]. apply cleared_other. intros <-. apply N, in_or_app. left.
      apply in_flat_map. exists (Some c). cbn. auto.
    - apply Forall_forall. eapply Forall_impl; [|exact (absent_on_top _ _ N)]. intros column. apply notin_remove.
  Qed.

  (** * Any other move is made without it *)

  Lemma carry_less above d : ~ In c (tl above) -> may_carry game above d -> may_carry game (less above) d.
  Proof.
    destruct above as [|top rest]; [easy|]. cbn [tl remove]. intros N C. rewrite notin_remove by easy.
    destruct (card_eq_dec c top); [apply C | easy].
  Qed.

  Lemma take_less above d p between : c <> d -> take above d p between ->
    take (less above) d (sent_home p) (sent_home between).
  Proof. intros N T. destruct T; spread; rewrite ?cleared_other, ?less_other by easy; constructor. Qed.

  Lemma not_a_parent h d column : safe game h c -> is_out h d -> fits game d column -> hd_error column <> Some c.
  Proof. intros [_ S] O F. destruct column; [easy|]. intros [= ->]. now apply (S d). Qed.

  Lemma other_suit h d : goes_home h c -> goes_home h d -> c <> d -> suit_of c <> suit_of d.
  Proof. intros G G' N E. apply N, (next_is_lowest h); unfold goes_home, is_out in *; rewrite ?E in *; easy || lia. Qed.

  Lemma put_less above d p after : c <> d -> safe game (home p) c -> is_out (home p) d ->
    put game above d p after -> put game (less above) d (sent_home p) (sent_home after).
  Proof.
    intros N S O P. destruct P as [d h ? ? G | | above d h ? ? column ? F]; spread.
    - pose proof (other_suit _ _ (proj1 S) G N) as E.
      replace (with_card_home (with_card_home h (suit_of d)) (suit_of c))
        with (with_card_home (with_card_home h (suit_of c)) (suit_of d)) by now destruct h, (suit_of c), (suit_of d).
      constructor. unfold goes_home. now destruct (cards_home_after h (suit_of c) (suit_of d)) as [[]|[_ ->]]; [congruence|].
    - rewrite cleared_other by easy. constructor.
    - rewrite less_other by easy. constructor. pose proof (not_a_parent _ _ _ S O F) as H.
      destruct column as [|parent]; [easy|]. cbn [remove]. now destruct (card_eq_dec c parent) as [<-|].
  Qed.

  (** * Until it goes home it stays safe, and on top *)

  Lemma safe_later h d : safe game h c -> goes_home h d -> c <> d -> safe game (with_card_home h (suit_of d)) c.
  Proof.
    intros [G S] G' N. pose proof (other_suit _ _ G G' N). split.
    - unfold goes_home. now destruct (cards_home_after h (suit_of d) (suit_of c)) as [[]|[_ ->]].
    - intros e B%S. unfold is_out in *. destruct (cards_home_after h (suit_of d) (suit_of e)) as [[_ ->]|[_ ->]]; lia.
  Qed.

  Lemma buried_in_run above d column :
    In c (tl (above ++ d :: column)) <-> In c (tl above) \/ (above <> [] /\ d = c) \/ In c column.
  Proof. destruct above; cbn; [tauto|]. rewrite in_app_iff. cbn. intuition discriminate. Qed.

  Lemma take_on_top above d p between : take above d p between -> on_top c p ->
    on_top c between /\ ~ In c (tl above) /\ (d = c -> above = []).
  Proof.
    unfold on_top. intros []; cbn [Rules.columns]; [now split|]. rewrite !Forall_app, !Forall_cons_iff, buried_in_run.
    intros (L & N & R). repeat split; try tauto.
    - destruct column; cbn in *; tauto.
    - destruct above0; [easy|]. intros E. destruct N. right. now left.
  Qed.

  Lemma put_on_top above d p after : put game above d p after -> safe game (home p) c -> is_out (home p) d ->
    on_top c p -> ~ In c (tl above) -> (d = c -> above = []) -> on_top c after.
  Proof.
    unfold on_top. intros [| | ? ? ? ? ? column ? F] S O; [easy..|]. cbn [Rules.columns].
    rewrite !Forall_app, !Forall_cons_iff, buried_in_run. pose proof (not_a_parent _ _ _ S O F).
    destruct column; cbn in *; intuition congruence.
  Qed.

  Lemma replay_move p after : move game p after -> proper p -> safe game (home p) c -> on_top c p ->
    after = sent_home p
    \/ safe game (home after) c /\ on_top c after
       /\ (sent_home after = sent_home p \/ move game (sent_home p) (sent_home after)).
  Proof.
    intros (above & d & between & C & T & P) R S U.
    pose proof (proj2 R _ (taken_in_play _ _ _ _ T)) as O. rewrite <- (take_home _ _ _ _ T) in S, O.
    destruct (take_on_top _ _ _ _ T U) as (U' & N & A). pose proof (put_on_top _ _ _ _ P S O U' N A) as U''.
    destruct (card_eq_dec c d) as [<- | other].
    - rewrite A in * by easy. rewrite (take_unseen _ _ T). inversion P; subst.
      + left. now rewrite (sent_home_absent _ (taken_is_gone _ _ _ _ T R)).
      + right. auto using take_unseen, from_cell.
      + right. auto using take_unseen, (from_column []).
    - right. split; [destruct P; [now apply safe_later | easy..]|]. split; [easy|]. right.
      exists (less above), d, (sent_home between). auto using carry_less, take_less, put_less.
  Qed.

  Lemma replay n p : wins_in game n p -> proper p -> safe game (home p) c -> on_top c p ->
    exists fewer, fewer < n /\ wins_in game fewer (sent_home p).
  Proof.
    induction 1 as [p won | n p after M W IH]; intros R S U.
    - destruct (none_out_when_won p c won), S as [G _]. unfold goes_home, is_out in *. lia.
    - destruct (replay_move _ _ M R S U) as [<- | (S' & U' & E)]; [exists n; auto|].
      destruct (IH (move_keeps_proper _ _ _ M R) S' U') as (fewer & L & W'), E as [<- | M'].
      + exists fewer. split; [lia | easy].
      + exists (1 + fewer). split; [lia | eauto using by_move].
  Qed.
End Replay.

Theorem safe_move_shortens game c p h cells columns n :
  proper p -> take [] c p (Position h cells columns) -> safe game h c -> wins_in game n p ->
  exists fewer, fewer < n /\ wins_in game fewer (Position (with_card_home h (suit_of c)) cells columns).
Proof.
  intros R T S W. pose proof (sent_home_absent _ _ (taken_is_gone _ _ _ _ T R)) as E.
  cbn [home Rules.cells Rules.columns] in E. rewrite <- E, <- (take_unseen _ _ _ T).
  apply replay; eauto using taken_was_on_top. now rewrite <- (take_home _ _ _ _ T).
Qed.
