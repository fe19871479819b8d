(** The checker of certificates of views, as [shows_unwinnable] in spec/views.py, and its soundness theorem. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Deck Klondike Replay Counting Pass Talon Views Allowed Following Trie.
Import ListNotations.
Unset Lia Cache.

Definition has_one_deck (p : layout) : bool :=
  forallb (fun s =>
    (cards_home (homes p) s <=? 13)
    && forallb (fun n => tally n s (not_home p) + Nat.b2n (n <=? cards_home (homes p) s) =? 1) (seq 0 14)) suits.

Definition stays_in (game : variant) (first : list card) (set : trie) (v : klondike_view) : bool :=
  negb (looks_won v) && all_successors game first (is_covered set) v.

(** The start is covered, no member is won, and every move of a member leads to a view that is covered. *)
Definition check_views (game : variant) (start : layout) (set : trie) : bool :=
  match first_view game start with
  | Some v => has_one_deck start && is_covered set v && every_view (stays_in game (talon start) set) set
  | None => false
  end.

(** * The start *)

Lemma tally_beyond n s cards : 13 < n -> tally n s cards = 0.
Proof.
  intros N. induction cards as [|c]; [easy|]. cbn. pose proof (value_range (rank_of c)). destruct (once_cases n s c); lia.
Qed.

Lemma has_one_deck_sound p : has_one_deck p = true -> one_deck [] p.
Proof.
  unfold has_one_deck. rewrite forallb_forall. intros H n s.
  destruct (andb_prop _ _ (H s (every_suit s))) as [K%leb_complete E].
  destruct (Nat.leb_spec n 13).
  - rewrite forallb_forall in E. apply Nat.eqb_eq, E, in_seq. lia.
  - now rewrite !tally_beyond, leb_correct_conv by lia.
Qed.

Lemma dealt_under_holds game up down dealt : dealt_under game up down = Some dealt -> has_dealt game dealt (Pile up down).
Proof.
  induction up as [|c [|parent up] IH]; cbn [dealt_under] in *.
  - destruct down; intros [= <-]. now apply (with_built game [] []).
  - intros [= <-]. now apply (with_built game (c :: down) []).
  - destruct (fitsb _ c _) eqn:F; [|easy]. intros H%IH. apply fitsb_exact in F.
    now apply (laying_on_column game dealt []).
Qed.

Lemma dealt_in_holds game piles : forall dealt, dealt_in game piles = Some dealt -> Forall2 (has_dealt game) dealt piles.
Proof.
  induction piles as [|[up down] piles IH]; cbn [dealt_in]; [now intros ? [= <-]|].
  destruct (dealt_under _ _ _) eqn:E, (dealt_in _ _); intros ? [= <-]. auto using settled_holds, dealt_under_holds.
Qed.

Lemma first_view_stands game start v : first_view game start = Some v -> stands_for game (talon start) v start.
Proof.
  unfold first_view. destruct (dealt_in _ _) eqn:E; intros [= <-]. split; cbn; auto using dealt_in_holds.
  apply marked_holds; [apply traces_whole | now left].
Qed.

(** * Members *)

Lemma pairwise_sound {A} (test : A -> A -> bool) a :
  forall b, pairwise test a b = true -> Forall2 (fun x y => test x y = true) a b.
Proof. induction a; intros [] H; try easy. apply andb_prop in H as []. auto. Qed.

Lemma pairwise_equal {A} (test : A -> A -> bool) :
  (forall x y, test x y = true -> x = y) -> forall a b, pairwise test a b = true -> a = b.
Proof. intros T a b H%pairwise_sound. induction H; f_equal; auto. Qed.

Lemma same_card_sound a b : same_card a b = true -> a = b.
Proof. destruct a, b. intros [S%same_suit_exact V%Nat.eqb_eq%value_injective]%andb_prop. cbn in *. congruence. Qed.

Lemma member_stands_too game first member v p :
  view_covers member v = true -> stands_for game first v p -> stands_for game first member p.
Proof.
  intros [[M%pairwise_sound H]%andb_prop D%(pairwise_equal _ (pairwise_equal _ same_card_sound))]%andb_prop [? K T].
  split.
  - now rewrite D.
  - destruct (kept_home member) as [a|]; [right | now left]. destruct K as [K | K]; rewrite K in H; [easy|].
    cbn in H. rewrite !andb_true_iff, !Nat.eqb_eq in H. destruct a, (homes p). cbn in H. intuition congruence.
  - exact (traces_covered _ _ _ _ _ T _ M).
Qed.

Lemma win_looks_won game first v p : one_deck [] p -> stands_for game first v p -> all_are_home p -> looks_won v = true.
Proof.
  intros D [C _ T] W. assert (E : not_home p = []).
  { destruct (not_home p) as [|c] eqn:E; [easy|]. specialize (D (value (rank_of c)) (suit_of c)). rewrite E, W in D.
    tallies. rewrite once_itself in D. destruct (suit_of c); cbn [cards_home clubs diamonds hearts spades] in D; lia. }
  apply app_eq_nil in E as [P E]. unfold marks_hold in T. rewrite E in T. unfold looks_won.
  rewrite (traces_nothing _ _ _ _ T), andb_true_r.
  apply Nat.eqb_eq. induction C as [|d ? ? ? [built _] _ IH]; [easy|].
  apply app_eq_nil in P as [P H%IH]. cbn [length]. rewrite <- H. now destruct d, built.
Qed.

Lemma all_successors_sound game first test v w :
  all_successors game first test v = true -> In w (view_successors game first v) -> test w = true.
Proof.
  unfold all_successors. rewrite andb_true_iff, !forallb_forall.
  intros [shifted H] [I%shifted | ([d ?] & <- & [I%H A]%filter_In)%in_map_iff]%in_app_or; [easy|]. unfold allows in A.
  cbn [fst snd] in *.
  destruct (attempt _ _ _ _); [unfold completes in A; now destruct (13 - _)|]. rewrite A in I. now destruct (test _).
Qed.

Lemma closed_views_trap game first set p : every_view (stays_in game first set) set = true -> can_be_won game p ->
  forall member, one_deck [] p -> stands_for game first member p -> stays_in game first set member = true -> False.
Proof.
  intros closed. induction 1 as [p W | p after M _ IH]; intros member D S H;
    destruct (andb_prop _ _ H) as [not_won stays].
  - now rewrite (win_looks_won _ _ _ _ D S W) in not_won.
  - destruct (step_followed _ _ _ _ _ M D S) as (w & [-> | I] & A); apply (step_keeps_deck _ _ _ M) in D; [eauto|].
    destruct (finds_a_member _ _ _ closed _ (all_successors_sound _ _ _ _ _ stays I)) as (next & ? & ?).
    eauto using member_stands_too.
Qed.

Theorem check_views_sound game start set : check_views game start set = true -> ~ can_be_won game start.
Proof.
  unfold check_views. destruct (first_view game start) as [v|] eqn:V; [|easy].
  intros [[D%has_one_deck_sound C]%andb_prop closed]%andb_prop W.
  destruct (finds_a_member _ _ _ closed _ C) as (member & ? & ?).
  apply (closed_views_trap _ _ _ _ closed W member); eauto using member_stands_too, first_view_stands.
Qed.
