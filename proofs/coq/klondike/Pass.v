(** One pass over the ranks: could the cards lie so that a move is allowed?

    A view knows where some cards are, and not others. The pass goes from the aces up, and keeps the ways in which
    the cards of one rank may lie, each with the columns that are still spare. It drops a way if another is as good. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Klondike Counting.
Import ListNotations.
Unset Lia Cache.
Local Open Scope lazy_bool_scope.

(** A card in the stock or the waste counts as hidden, and a dealt card that is face up as showing. *)
Inductive whereabouts := AtHome | Hidden | Showing | Built.
Inductive knowledge := Known (w : whereabouts) | BuiltOrHome | BuiltOrHidden | NotShowing.

Definition agrees (k : knowledge) (w : whereabouts) : Prop :=
  match k with
  | Known v => w = v
  | BuiltOrHome => w = Built \/ w = AtHome
  | BuiltOrHidden => w = Built \/ w = Hidden
  | NotShowing => w <> Showing
  end.

Definition is_home (w : whereabouts) : bool := match w with AtHome => true | _ => false end.
Definition as_built (w : whereabouts) : nat := match w with Built => 1 | _ => 0 end.
Definition as_up (w : whereabouts) : nat := match w with Built | Showing => 1 | _ => 0 end.

(** Where a card may be, given the one [below] it in its suit. It is better at home than hidden. *)
Definition options (k : knowledge) (below : whereabouts) : list whereabouts :=
  match k, below with
  | Known w, _ => [w]
  | (BuiltOrHome | NotShowing), AtHome => [AtHome; Built]
  | BuiltOrHome, _ => [Built]
  | (BuiltOrHidden | NotShowing), _ => [Hidden; Built]
  end.

(** For the ranks above, a card is best at home and worst built. *)
Definition no_worse (a b : whereabouts) : bool :=
  match a, b with AtHome, _ | _, Built => true | _, AtHome | Built, _ => false | _, _ => true end.

Definition way : Type := four whereabouts * nat.

Definition as_good (a b : way) : bool :=
  let '((Four c d h s, spare), (Four c' d' h' s', spare')) := (a, b) in
  no_worse c c' &&& no_worse d d' &&& no_worse h h' &&& no_worse s s' &&& (spare' <=? spare).

Definition with_way (new : way) (ways : list way) : list way :=
  if existsb (fun old => as_good old new) ways then ways else new :: filter (fun old => negb (as_good new old)) ways.

Definition rows (known : four knowledge) (below : four whereabouts) : list (four whereabouts) :=
  let (kc, kd, kh, ks) := known in
  let (c, d, h, s) := below in
  flat_map (fun c => flat_map (fun d => flat_map (fun h => map (Four c d h)
    (options ks s)) (options kh h)) (options kd d)) (options kc c).

(** The built cards of a rank, and one more if a move wants room for it. *)
Definition needing (extra : option suit) (row : four whereabouts) (s : suit) : nat :=
  match extra with Some t => Nat.b2n (same_suit s t) | None => 0 end + as_built (pick row s).

Definition face_ups (row : four whereabouts) : four nat :=
  let (c, d, h, s) := row in Four (as_up c) (as_up d) (as_up h) (as_up s).

(** From the ways of value [n] to those of the next, of which [known] tells. *)
Definition ways_above (game : variant) (n : nat) (known : four knowledge) (extra : option suit) (ways : list way)
    : list way :=
  let b := builds game in
  let fills := may_fill game n in
  fold_left (fun found '(below, spare) =>
    let built := each (needing extra below) in
    let most := if fills then spare else 0 in
    fold_left (fun found row =>
      let lacking := lack b built (face_ups row) in
      if lacking <=? most then with_way (row, spare - lacking) found else found) (rows known below) found) ways [].

(** What a move asks of the cards of one value: that one is home, that there is room for one more to be built,
    and that one of the next value is built. *)
Record demand := Demand { of_value : nat; home_in : option suit; room_in : option suit; next_built_in : option suit }.

Definition insisting (built : option suit) (known : four knowledge) : four knowledge :=
  match built with Some s => replacing s (Known Built) known | None => known end.

Definition meets (wanted : option suit) (row : four whereabouts) : bool :=
  match wanted with Some s => is_home (pick row s) | None => true end.

Section Pass.
  (** [known n] tells of the cards of value [n]. There are none of value 14, so they count as hidden. *)
  Variables (game : variant) (known : nat -> four knowledge).

  Fixpoint stages_from (count n : nat) (ways : list way) : list (list way) :=
    ways :: match count with
            | 0 => []
            | S count => stages_from count (1 + n) (ways_above game n (known (1 + n)) None ways)
            end.

  (** The ways of each value from 0 to 13. All the moves of a view share them. *)
  Definition stages (spare : nat) : list (list way) := stages_from 13 0 [(each (fun _ => AtHome), spare)].

  Definition attempt (before : list (list way)) (d : demand) : list way :=
    let (n, home, room, built) := d in
    ways_above game n (insisting built (known (1 + n))) room (filter (fun w => meets home (fst w)) (nth n before [])).

  Fixpoint goes_on (count n : nat) (ways : list way) : bool :=
    match ways, count with
    | [], _ => false
    | _, 0 => true
    | _, S count => goes_on count (1 + n) (ways_above game n (known (1 + n)) None ways)
    end.

  Definition completes (d : demand) (attempted : list way) : bool := goes_on (13 - of_value d) (1 + of_value d) attempted.

  (** * The pass misses no way in which the cards really lie *)

  Variables (real : nat -> four whereabouts) (d : demand).
  Definition true_of (k : four knowledge) (n : nat) : Prop := forall s, agrees (pick k s) (pick (real n) s).

  Hypothesis real_agrees : forall n, true_of (known n) n.
  Hypothesis home_from_the_ace : forall n s, pick (real (1 + n)) s = AtHome -> pick (real n) s = AtHome.

  Definition extra_at (n : nat) : option suit := if n =? of_value d then room_in d else None.
  Definition really_lacking (n : nat) : nat :=
    lack (builds game) (each (needing (extra_at n) (real n))) (face_ups (real (1 + n))).

  Lemma as_good_exact a b :
    as_good a b = true <-> (forall s, no_worse (pick (fst a) s) (pick (fst b) s) = true) /\ snd b <= snd a.
  Proof.
    destruct a as [[] ?], b as [[] ?]. cbn. rewrite <- !andb_lazy_alt, !andb_true_iff, Nat.leb_le. split.
    - intros H. split; [intros []|]; tauto.
    - intros [H L]. repeat split; [apply (H Clubs) | apply (H Diamonds) | apply (H Hearts) | apply (H Spades) | easy].
  Qed.

  Lemma as_good_trans a b c : as_good a b = true -> as_good b c = true -> as_good a c = true.
  Proof.
    rewrite !as_good_exact. intros [A ?] [B ?]. split; [|lia]. intros s. specialize (A s). specialize (B s).
    now destruct (pick (fst a) s), (pick (fst b) s), (pick (fst c) s).
  Qed.

  Definition reaches (goal : way) (ways : list way) : Prop := exists w, In w ways /\ as_good w goal = true.

  Lemma with_way_reaches goal new ways : as_good new goal = true \/ reaches goal ways -> reaches goal (with_way new ways).
  Proof.
    unfold with_way. destruct (existsb _ _) eqn:E; intros [G | (w & I & G)].
    - apply existsb_exists in E as (w & ? & ?). exists w. eauto using as_good_trans.
    - now exists w.
    - exists new. split; [now left | easy].
    - destruct (as_good new w) eqn:F; [exists new | exists w]; cbn [In]; rewrite filter_In, ?F; eauto using as_good_trans.
  Qed.

  Lemma fold_keeps {A B} (P : A -> Prop) (f : A -> B -> A) l :
    (forall a y, P a -> P (f a y)) -> forall a, P a -> P (fold_left f l a).
  Proof. induction l; cbn; auto. Qed.

  Lemma fold_finds {A B} (P : A -> Prop) (f : A -> B -> A) x l :
    In x l -> (forall a y, P a -> P (f a y)) -> (forall a, P (f a x)) -> forall a, P (fold_left f l a).
  Proof. intros I K F. induction l; [easy|]. intros b. destruct I as [-> | I]; cbn; [apply fold_keeps|]; auto. Qed.

  Lemma some_row_serves n k below :
    true_of k (1 + n) -> (forall s, no_worse (pick below s) (pick (real n) s) = true) -> exists row,
    In row (rows k below) /\ face_ups row = face_ups (real (1 + n))
    /\ forall s, no_worse (pick row s) (pick (real (1 + n)) s) = true.
  Proof.
    intros N B.
    assert (O : forall s, exists w, In w (options (pick k s) (pick below s))
                                    /\ as_up w = as_up (pick (real (1 + n)) s)
                                    /\ no_worse w (pick (real (1 + n)) s) = true).
    { intros s. generalize (B s) (N s) (home_from_the_ace n s).
      destruct (pick k s) as [w | | |], (pick (real (1 + n)) s); cbn [agrees]; intros W A H; subst;
        try rewrite H in W by easy; try (now destruct A); destruct (pick below s); try easy; cbn; eauto 6. }
    destruct (O Clubs) as (c & ? & ? & ?), (O Diamonds) as (i & ? & ? & ?), (O Hearts) as (h & ? & ? & ?),
      (O Spades) as (s & ? & ? & ?).
    exists (Four c i h s). clear O B N. destruct k, below, (real (1 + n)). cbn [pick rows face_ups] in *.
    split; [|split; [congruence | now intros []]]. do 3 (apply in_flat_map; eexists; split; [eassumption|]).
    now apply in_map.
  Qed.

  Hypothesis only_fillers_lack : forall n, may_fill game n = false -> really_lacking n = 0.

  (** The real way at value [n], with just the columns that the values from there on need. *)
  Definition real_way (n : nat) : way := (real n, list_sum (map really_lacking (seq n (14 - n)))).

  Lemma ways_above_reach n k ways : n <= 13 -> true_of k (1 + n) ->
    reaches (real_way n) ways -> reaches (real_way (1 + n)) (ways_above game n k (extra_at n) ways).
  Proof.
    intros N K ([below spare] & I & [B S]%as_good_exact). cbn [fst snd real_way] in B, S.
    replace (14 - n) with (1 + (14 - (1 + n))) in S by lia.
    change (really_lacking n + snd (real_way (1 + n)) <= spare) in S.
    destruct (some_row_serves n k below K B) as (row & J & U & W).
    assert (L : lack (builds game) (each (needing (extra_at n) below)) (face_ups row) <= really_lacking n).
    { rewrite U. unfold really_lacking. destruct (face_ups (real (1 + n))) as [c i h s].
      apply (lack_grows _ _ (pick (Four c i h s)) _ (pick (Four c i h s))); [|easy]. intros t. apply Nat.add_le_mono_l.
      specialize (B t). destruct (pick below t), (pick (real n) t); cbn; auto; easy. }
    apply (fold_finds _ _ _ _ I).
    - intros ? [] R. apply fold_keeps; [|easy]. intros. cbv zeta. destruct (_ <=? _); auto using with_way_reaches.
    - apply (fold_finds _ _ _ _ J); intros; cbv zeta; [destruct (_ <=? _); auto using with_way_reaches|].
      rewrite leb_correct.
      + apply with_way_reaches. left. apply as_good_exact. split; [easy|]. cbn [snd]. lia.
      + specialize (only_fillers_lack n). destruct (may_fill game n); lia.
  Qed.

  Lemma stages_reach i : forall count n ways, i <= count -> n + i = of_value d -> of_value d <= 13 ->
    reaches (real_way n) ways -> reaches (real_way (of_value d)) (nth i (stages_from count n ways) []).
  Proof.
    induction i as [|i IH]; intros count n ways C E N R.
    - replace (of_value d) with n by lia. now destruct count.
    - destruct count; [lia|]. apply IH; [lia.. |]. apply (ways_above_reach n (known (1 + n))) in R; [|lia | easy].
      unfold extra_at in R. now rewrite (proj2 (Nat.eqb_neq _ _)) in R by lia.
  Qed.

  Lemma goes_on_reaches count :
    forall n ways, count + n = 14 -> of_value d < n -> reaches (real_way n) ways -> goes_on count n ways = true.
  Proof.
    induction count as [|count IH]; intros n [|w ways] E N R; try easy; try now destruct R as (? & [] & _).
    apply IH; [lia.. |]. apply (ways_above_reach n (known (1 + n))) in R; [|lia | easy].
    unfold extra_at in R. now rewrite (proj2 (Nat.eqb_neq _ _)) in R by lia.
  Qed.

  Lemma pass_finds spare : of_value d <= 13 -> meets (home_in d) (real (of_value d)) = true ->
    (forall s, next_built_in d = Some s -> pick (real (1 + of_value d)) s = Built) ->
    list_sum (map really_lacking (seq 0 14)) <= spare -> completes d (attempt (stages spare) d) = true.
  Proof.
    intros N M B S. apply goes_on_reaches; [lia.. |].
    replace (attempt (stages spare) d) with
      (ways_above game (of_value d) (insisting (next_built_in d) (known (1 + of_value d))) (extra_at (of_value d))
      (filter (fun w => meets (home_in d) (fst w)) (nth (of_value d) (stages spare) [])))
      by (unfold extra_at; rewrite Nat.eqb_refl; now case d).
    apply ways_above_reach; [easy | |].
    { intros s. destruct (next_built_in d) as [t|]; [|apply real_agrees]. cbn [insisting]. rewrite pick_replacing.
      destruct (same_suit s t) eqn:E; [|apply real_agrees]. apply same_suit_exact in E as ->. now apply B. }
    destruct (stages_reach (of_value d) 13 0 [(each (fun _ => AtHome), spare)]) as (w & I & G); try easy.
    - eexists. split; [now left|]. apply as_good_exact. split; [now intros [] | exact S].
    - exists w. split; [|easy]. apply filter_In. split; [exact I|]. apply as_good_exact in G as [G _].
      destruct (home_in d) as [s|]; [|easy]. specialize (G s). cbn [meets fst real_way] in *.
      now destruct (pick (fst w) s), (pick (real _) s).
  Qed.
End Pass.
