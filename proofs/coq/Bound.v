(** The bound of spec/shortest.py on the moves that a win still needs, and that it is never too high. *)

From Coq Require Import Arith Bool Lia List Permutation.
From Surecell Require Import Rules Solution Deck Blind Members.
Import ListNotations.
Unset Lia Cache.

(** A card in a column, with all that lies under it. *)
Definition stack : Type := card * list card.

Fixpoint stacks_in (column : list card) : list stack :=
  match column with [] => [] | c :: under => (c, under) :: stacks_in under end.

Definition stacks : list (list card) -> list stack := flat_map stacks_in.

Definition holds_back (c d : card) : bool :=
  if same_suit (suit_of d) (suit_of c)
  then match compare_ranks (rank_of d) (rank_of c) with Gt => false | _ => true end else false.

(** Most of the checker's time goes into the next two, so their calls are unfolded. *)
Definition buries : card -> list card -> bool :=
  Eval cbv beta delta [holds_back same_suit suit_of rank_of] in
  fix buries c under := match under with [] => false | d :: rest => if holds_back c d then true else buries c rest end.

Definition deck_order (s t : stack) : comparison :=
  let '((Card r a, _), (Card r' b, _)) := (s, t) in
  match compare_ranks r r' with Eq => compare_marks (mark_of a) (mark_of b) | other => other end.

Local Notation waits_for s t := (buries (let (c, _) := t in c) (let (_, under) := s in under)).

(** The row without the first card that [s] waits for and that waits for [s]. *)
Fixpoint without_partner (s : stack) (row : list stack) : option (list stack) :=
  match row with
  | [] => None
  | t :: rest =>
      if (if waits_for s t then waits_for t s else false) then Some rest
      else option_map (cons t) (without_partner s rest)
  end.

(** [most] is there to show Coq that this ends. *)
Fixpoint waiting_pairs (most : nat) (row : list stack) : nat :=
  match most, row with
  | S most, s :: rest =>
      match without_partner s rest with
      | Some others => 1 + waiting_pairs most others
      | None => waiting_pairs most rest
      end
  | _, _ => 0
  end.

(** The card at the bottom of a column waits for nothing, and is left out to save time. *)
Definition detours (columns : list (list card)) : nat :=
  let (_, upper) := partition (fun s : stack => is_empty (snd s)) (stacks columns) in
  let (alone, others) := partition (fun s : stack => waits_for s s) upper in
  length alone + waiting_pairs (length others) (sort deck_order others).

Definition cards_out (h : foundations) : nat := 52 - (clubs h + diamonds h + hearts h + spades h).

Definition moves_needed (p : position) : nat := cards_out (home p) + detours (columns p).

(** * A knot is some cards, each waited for by one of them. The first of them to move cannot go home. *)

Definition knot (k : list stack) : Prop :=
  k <> [] /\ forall s : stack, In s k -> exists t : stack, In t k /\ waits_for t s = true.

(** The row has [count] disjoint knots. *)
Inductive knotted (row : list stack) : nat -> Prop :=
| with_knots knots rest : Permutation row (concat knots ++ rest) -> Forall knot knots -> knotted row (length knots).

Lemma knotted_more row more count : knotted row count -> forall all, Permutation all (more ++ row) -> knotted all count.
Proof.
  intros [knots rest P K] all E. apply with_knots with (more ++ rest); [|easy].
  now rewrite E, P, Permutation_app_swap_app.
Qed.

Lemma one_more_knot k row count : knot k -> knotted row count -> knotted (k ++ row) (1 + count).
Proof.
  intros H [knots rest P K]. apply (with_knots _ (k :: knots) rest); [|auto]. cbn. now rewrite P, app_assoc.
Qed.

Lemma no_knots row : knotted row 0.
Proof. now apply (with_knots _ [] row). Qed.

Lemma without_partner_sound (s : stack) row : forall others, without_partner s row = Some others ->
  exists t : stack, Permutation row (t :: others) /\ waits_for s t = true /\ waits_for t s = true.
Proof.
  induction row as [|t row IH]; [easy|]. cbn [without_partner]. intros others H.
  destruct (if waits_for s t then _ else _) eqn:E.
  - injection H as <-. exists t. now destruct (waits_for s t).
  - destruct (without_partner s row); inversion H. destruct (IH _ eq_refl) as (u & P & W).
    exists u. now rewrite P, perm_swap.
Qed.

Lemma pairs_are_knots most : forall row, knotted row (waiting_pairs most row).
Proof.
  induction most as [|most IH]; intros [|s row]; try apply no_knots. cbn [waiting_pairs].
  destruct (without_partner s row) as [others|] eqn:E; [|now apply (knotted_more row [s])].
  apply without_partner_sound in E as (t & P & W & W').
  apply (knotted_more ([s; t] ++ others) []); [|now rewrite P]. apply one_more_knot; [|easy].
  split; [easy|]. intros ? [<- | [<- | []]]; [exists t | exists s]; cbn; auto.
Qed.

Lemma partition_sound {A} test (row : list A) : forall yes no, partition test row = (yes, no) ->
  Permutation row (yes ++ no) /\ Forall (fun x => test x = true) yes.
Proof.
  induction row as [|x row IH]; cbn; intros yes no H; [now inversion H|].
  destruct (partition test row), (IH _ _ eq_refl), (test x) eqn:E; inversion H; subst; cbn; auto using Permutation_cons_app.
Qed.

Lemma detours_are_knots columns : knotted (stacks columns) (detours columns).
Proof.
  unfold detours. destruct (partition _ _) as [bottoms upper] eqn:E. apply partition_sound in E as [B _].
  apply (knotted_more upper bottoms); [clear B | easy].
  destruct (partition _ _) as [alone others] eqn:E. apply partition_sound in E as [P A].
  apply (knotted_more (alone ++ sort deck_order others) []); [clear P | now rewrite sort_reorders].
  induction A as [|s alone W _ IH]; [apply pairs_are_knots|]. apply (one_more_knot [s]); [|easy].
  split; [easy|]. intros ? [<- | []]. exists s. cbn. auto.
Qed.

(** * A move undoes one knot at most, and a move home none *)

Lemma knotted_less (s : stack) row all count : knotted all count -> Permutation all (s :: row) ->
  knotted row count \/ knotted row (count - 1) /\ exists t : stack, In t all /\ waits_for t s = true.
Proof.
  intros [knots rest P K] E. pose proof (in_eq s row) as I. rewrite <- E, P in I.
  apply in_app_or in I as [(k & I & J)%in_concat | (a & b & ->)%in_split].
  - right. split.
    + apply in_split in I as (l & r & ->), J as (a & b & ->).
      replace (length _ - 1) with (length (l ++ r)) by (rewrite !app_length; cbn; lia).
      apply with_knots with ((a ++ b) ++ rest); [|rewrite Forall_app, ?Forall_cons_iff in *; tauto].
      apply Permutation_cons_inv with s. rewrite <- E, P, !concat_app. cbn [concat].
      rewrite <- (Permutation_middle a), (Permutation_app_swap_app (concat l)). cbn. constructor.
      now rewrite <- (app_assoc (a ++ b)), Permutation_app_swap_app.
    + rewrite Forall_forall in K. destruct (proj2 (K _ I) _ J) as (t & T & W). exists t. split; [|easy].
      rewrite P. apply in_or_app. left. apply in_concat. eauto.
  - left. apply with_knots with (a ++ b); [|easy]. apply Permutation_cons_inv with s.
    now rewrite <- E, P, <- !Permutation_middle.
Qed.

Lemma stack_in_play p c under : In (c, under) (stacks (columns p)) ->
  In c (in_play p) /\ forall d, In d under -> In d (in_play p) /\ ~ on_top d p.
Proof.
  intros (column & I & J)%in_flat_map.
  assert (S : In c column /\ incl under (tl column)).
  { clear I. induction column as [|e column IH]; [easy|]. destruct J as [[= -> ->] | [? H]%IH]; cbn.
    - auto using incl_refl.
    - split; [auto|]. intros d D%H. destruct column; cbn in *; auto. }
  assert (A : incl column (in_play p)) by (intros d D; apply in_or_app; right; apply in_concat; eauto).
  split; [now apply A|]. intros d D%(proj2 S). split; [apply A; destruct column; cbn in *; auto|].
  intros U. exact (proj1 (Forall_forall _ _) U _ I D).
Qed.

Lemma holds_back_sound c d : holds_back c d = true -> suit_of d = suit_of c /\ value (rank_of d) <= value (rank_of c).
Proof.
  unfold holds_back. destruct (same_suit _ _) eqn:E; [|easy]. apply same_suit_exact in E.
  replace (compare_ranks _ _) with (value (rank_of d) ?= value (rank_of c)) by now destruct (rank_of d), (rank_of c).
  split; [easy|]. apply Nat.compare_le_iff. now destruct (_ ?= _).
Qed.

Lemma buries_sound c under : buries c under = true -> exists d, In d under /\ holds_back c d = true.
Proof.
  intros H. apply existsb_exists. induction under as [|d rest IH]; [easy|].
  change ((holds_back c d || buries c rest) = true) in H. cbn [existsb]. destruct (holds_back c d); auto.
Qed.

Lemma take_stacks c p between : take [] c p between ->
  columns between = columns p \/ exists under, Permutation (stacks (columns p)) ((c, under) :: stacks (columns between)).
Proof.
  inversion 1; subst; [now left|]. right. exists column. unfold stacks. cbn [Rules.columns].
  rewrite !flat_map_app. cbn. now rewrite <- Permutation_middle.
Qed.

Lemma take_knots c p between count : take [] c p between -> proper p -> knotted (stacks (columns p)) count ->
  knotted (stacks (columns between)) count \/ knotted (stacks (columns between)) (count - 1) /\ ~ goes_home (home p) c.
Proof.
  intros T R K. destruct (take_stacks _ _ _ T) as [-> | (under & P)]; [auto|].
  destruct (knotted_less _ _ _ _ K P) as [| (K' & [e lower] & I & (d & D & [S L]%holds_back_sound)%buries_sound)]; [auto|].
  right. split; [easy|]. intros G. destruct (proj2 (stack_in_play _ _ _ I) _ D) as [O%(proj2 R) []].
  rewrite (next_is_lowest _ _ _ G O S L). eauto using taken_was_on_top.
Qed.

Lemma put_knots game c p after count : put game [] c p after -> knotted (stacks (columns p)) count ->
  knotted (stacks (columns after)) count
  /\ (home after = home p \/ goes_home (home p) c /\ cards_out (home p) <= 1 + cards_out (home after)).
Proof.
  inversion 1; subst; cbn [Rules.home Rules.columns]; intros K; split; auto.
  - right. split; [easy|]. unfold cards_out. destruct h, (suit_of c); cbn [with_card_home Rules.clubs Rules.diamonds Rules.hearts Rules.spades]; lia.
  - apply (knotted_more _ [(c, column)] _ K). unfold stacks. rewrite !flat_map_app. cbn. now rewrite <- Permutation_middle.
Qed.

Lemma knots_cost_moves game n p : sequence_move game = Limited -> wins_in game n p -> proper p ->
  forall count, knotted (stacks (columns p)) count -> cards_out (home p) + count <= n.
Proof.
  intros limited. induction 1 as [p won | n p after M _ IH]; intros R count K.
  - destruct K as [[|[|[c under] k] knots] rest P K]; [now rewrite won | now destruct (Forall_inv K) |].
    destruct (none_out_when_won p c won). apply R. refine (proj1 (stack_in_play p c under _)). rewrite P. now left.
  - specialize (IH (move_keeps_proper _ _ _ M R)). destruct M as ([|] & c & between & C & T & P); [|destruct C; congruence].
    destruct (take_knots _ _ _ _ T R K) as [K' | [K' N]];
      destruct (put_knots _ _ _ _ _ P K') as [L%IH H]; rewrite (take_home _ _ _ _ T) in H;
      destruct H as [E | [G H]]; rewrite ?E in L; tauto || lia.
Qed.

(** In whatever order the columns are given. *)
Theorem moves_needed_sound game p q : sequence_move game = Limited -> proper p ->
  home q = home p -> Permutation (columns p) (columns q) -> takes_at_least game (moves_needed q) p.
Proof.
  intros limited R H P n W. unfold moves_needed. rewrite H. apply (knots_cost_moves _ _ _ limited W R).
  apply (knotted_more _ [] _ (detours_are_knots _)). now apply Permutation_flat_map.
Qed.
