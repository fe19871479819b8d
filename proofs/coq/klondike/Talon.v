(** What a view keeps of the talon, which is the waste and then the stock, in the order that no draw or redeal changes.

    It has a [tracking] for each card of the start's talon. Draws are no moves of a view, since they bring no card
    within reach. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Klondike Counting.
Import ListNotations.
Unset Lia Cache.

Definition talon (p : layout) : list card := rev (waste p) ++ stock p.

Inductive tracking := NotTracked | Taken | PassedOver | InReach.

Fixpoint in_threes (n : nat) : bool := match n with 0 => true | S (S (S n)) => in_threes n | _ => false end.

(** Does a full draw, before or after a redeal, ever end on the card of this number? *)
Definition lands_on (game : variant) (in_waste number : nat) : bool :=
  match draws game with
  | DrawOne => true
  | DrawThree => if in_threes number then true else if in_waste <=? number then in_threes (number - in_waste) else false
  end.

(** The cards that are left before the first untracked one. Only their numbers are known. *)
Fixpoint counted (marks : list tracking) : nat :=
  match marks with
  | [] | NotTracked :: _ => 0
  | Taken :: rest => counted rest
  | _ :: rest => 1 + counted rest
  end.

Fixpoint none_counted (marks : list tracking) : bool :=
  match marks with [] | NotTracked :: _ => true | Taken :: rest => none_counted rest | _ => false end.

(** Marks anew which cards are in reach. [before] cards come before these. *)
Fixpoint marked (game : variant) (in_waste before : nat) (marks : list tracking) : list tracking :=
  match marks with
  | [] => []
  | NotTracked :: _ => map (fun m => match m with PassedOver => InReach | _ => m end) marks
  | Taken :: rest => Taken :: marked game in_waste before rest
  | _ :: rest =>
      (if none_counted rest || lands_on game in_waste (1 + before) then InReach else PassedOver)
      :: marked game in_waste (1 + before) rest
  end.

Definition is_left (m : tracking) : bool := match m with PassedOver | InReach => true | _ => false end.
Definition is_untracked (m : tracking) : bool := match m with NotTracked => true | _ => false end.

(** Each card in reach, with how many tracked cards are left before it, and the marks without it. *)
Fixpoint takings (marks : list tracking) (cards : list card) : list (card * nat * list tracking) :=
  match marks, cards with
  | m :: marks, c :: cards =>
      match m with InReach => [(c, 0, Taken :: marks)] | _ => [] end
      ++ map (fun '(c, before, after) => (c, Nat.b2n (is_left m) + before, m :: after)) (takings marks cards)
  | _, _ => []
  end.

Fixpoint those (test : tracking -> bool) (marks : list tracking) (cards : list card) : list card :=
  match marks, cards with
  | m :: marks, c :: cards => if test m then c :: those test marks cards else those test marks cards
  | _, _ => []
  end.

(** Does a member's mark stand for all that a view's does? *)
Definition mark_covers (member view : tracking) : bool :=
  match member, view with
  | NotTracked, _ | Taken, Taken | PassedOver, PassedOver | InReach, (PassedOver | InReach) => true
  | _, _ => false
  end.

(** * When marks are true of a real talon *)

(** [traces reach before marks first now]: [now] is what is left of [first], and no card whose number has [reach] is
    passed over. *)
Inductive traces (reach : nat -> Prop) : nat -> list tracking -> list card -> list card -> Prop :=
| at_the_end i : traces reach i [] [] []
| card_gone i m marks c first now : is_left m = false ->
    traces reach i marks first now -> traces reach i (m :: marks) (c :: first) now
| card_left i m marks c first now : m <> Taken -> (m = PassedOver -> ~ reach (1 + i)) ->
    traces reach (1 + i) marks first now -> traces reach i (m :: marks) (c :: first) (c :: now).

Definition reachable (game : variant) (in_waste size number : nat) : Prop :=
  size <= number \/ lands_on game in_waste number = true.

Definition marks_hold (game : variant) (first : list card) (marks : list tracking) (p : layout) : Prop :=
  traces (reachable game (length (waste p)) (length (talon p))) 0 marks first (talon p).

(** True but for which cards are in reach. *)
Definition lists : list tracking -> list card -> list card -> Prop := traces (fun _ => False) 0.

Lemma traces_lists reach i marks first now :
  traces reach i marks first now -> forall j, traces (fun _ => False) j marks first now.
Proof. induction 1; intros; [constructor | apply card_gone | apply card_left]; auto. Qed.

Lemma traces_fewer (reach fewer : nat -> Prop) i marks first now :
  (forall n, fewer n -> reach n) -> traces reach i marks first now -> traces fewer i marks first now.
Proof. intros F. induction 1; [constructor | apply card_gone | apply card_left]; intuition. Qed.

Lemma traces_covered reach i marks first now : traces reach i marks first now ->
  forall member, Forall2 (fun a b => mark_covers a b = true) member marks -> traces reach i member first now.
Proof.
  induction 1; intros member C; inversion C as [|a]; subst; [constructor | apply card_gone | apply card_left]; auto;
    destruct a, m; easy || auto.
Qed.

Lemma traces_whole now : forall i, traces (fun _ => False) i (map (fun _ => InReach) now) now now.
Proof. induction now; intros; [constructor | now apply card_left]. Qed.

Lemma traces_tally reach i marks first now n s : traces reach i marks first now ->
  tally n s (those is_left marks first) <= tally n s now <=
    tally n s (those is_left marks first) + tally n s (those is_untracked marks first).
Proof. induction 1; [easy|..]; destruct m; try easy; cbn [those is_left is_untracked tally]; lia. Qed.

Lemma traces_untracked reach i marks first now : traces reach i marks first now -> counted marks <= length now.
Proof. induction 1; [easy|..]; destruct m; try easy; cbn; lia. Qed.

Lemma traces_nothing reach i marks first : traces reach i marks first [] -> existsb is_left marks = false.
Proof. remember [] as now. induction 1 as [|? ? ? ? ? ? L|]; try easy. cbn. rewrite L. auto. Qed.

(** * Marking anew *)

Lemma none_counted_exact marks : none_counted marks = (counted marks =? 0).
Proof. induction marks as [|[]]; easy. Qed.

Lemma all_in_reach reach other i marks first now : traces other i marks first now ->
  traces reach i (map (fun m => match m with PassedOver => InReach | _ => m end) marks) first now.
Proof. induction 1; [constructor | apply card_gone | apply card_left]; now try destruct m. Qed.

Lemma marked_traces game a (reach other : nat -> Prop) i marks first now : traces other i marks first now ->
  (forall n, i < n < i + counted marks -> reach n -> lands_on game a n = true) ->
  traces reach i (marked game a i marks) first now.
Proof.
  induction 1 as [|i m marks c first now L T IH | i m marks c first now L P T IH]; intros R; [constructor | |].
  - destruct m; try easy; apply card_gone; eauto using all_in_reach.
  - assert (is_left m = true -> traces reach i ((if none_counted marks || lands_on game a (1 + i) then InReach else PassedOver)
                                                :: marked game a (1 + i) marks) (c :: first) (c :: now)).
    { intros M. assert (E : counted (m :: marks) = 1 + counted marks) by now destruct m. rewrite E in R.
      apply card_left; [now destruct (_ || _) | | apply IH; intros; apply R; [lia | easy]].
      rewrite none_counted_exact. destruct (Nat.eqb_spec (counted marks) 0); [easy|]. intros F G.
      now rewrite R in F by (lia || easy). }
    destruct m; try easy; auto. apply card_left; try easy. eauto using all_in_reach.
Qed.

(** Where the waste ends does not matter, if it holds all the counted cards. *)
Lemma marked_holds game first marks a p : lists marks first (talon p) ->
  a = length (waste p) \/ counted marks <= length (waste p) -> marks_hold game first (marked game a 0 marks) p.
Proof.
  intros T A. apply (marked_traces _ _ _ _ _ _ _ _ T). apply traces_untracked in T. intros n N [R | R]; [lia|].
  destruct A as [-> | A]; [easy|]. unfold lands_on in *. destruct (draws game), (in_threes n); try easy.
  now rewrite leb_correct_conv in R by lia.
Qed.

(** * Turning the stock *)

Lemma draw_holds game first marks h piles stock waste : marks_hold game first marks (Layout h piles stock waste) ->
  marks_hold game first marks (Layout h piles (skipn (drawn game) stock) (rev (firstn (drawn game) stock) ++ waste)).
Proof.
  unfold marks_hold, talon. cbn [Klondike.stock Klondike.waste].
  rewrite rev_app_distr, rev_involutive, <- app_assoc, firstn_skipn.
  apply traces_fewer. unfold reachable, lands_on, drawn. rewrite !app_length, !rev_length, firstn_length.
  intros n [L | L]; [now left|].
  destruct (draws game), (in_threes n); auto.
  destruct (Nat.leb_spec (Nat.min 3 (length stock) + length waste) n); [|easy].
  destruct (le_lt_dec 3 (length stock)); [right | lia]. rewrite leb_correct by lia.
  now replace (n - length waste) with (3 + (n - (Nat.min 3 (length stock) + length waste))) by lia.
Qed.

Lemma redeal_holds game first marks h piles waste :
  marks_hold game first marks (Layout h piles [] waste) -> marks_hold game first marks (Layout h piles (rev waste) []).
Proof.
  unfold marks_hold, talon. cbn. rewrite app_nil_r. apply traces_fewer. unfold reachable, lands_on.
  intros n [L | L]; [now left | right].
  rewrite Nat.sub_0_r in L. now destruct (draws game), (in_threes n).
Qed.

(** * Taking the waste's card *)

Lemma taking_traces reach c later i marks first now : traces reach i marks first now ->
  forall earlier, now = earlier ++ c :: later -> reach (1 + i + length earlier) ->
  lists marks first (earlier ++ later) /\ counted marks <= length earlier /\ In c (those is_untracked marks first)
  \/ exists a after, In (c, a, after) (takings marks first) /\ lists after first (earlier ++ later)
                     /\ (a = length earlier \/ counted after <= length earlier).
Proof.
  assert (gone : forall m marks c first now, is_left m = false -> lists marks first now -> lists (m :: marks)
    (c :: first) now)
    by (intros; now apply card_gone).
  assert (kept : forall m marks c first now, m <> Taken -> lists marks first now -> lists (m :: marks) (c :: first)
    (c :: now))
    by (intros; apply card_left; eauto using traces_lists).
  assert (further : forall m marks d first a after, In (c, a, after) (takings marks first) ->
                    In (c, Nat.b2n (is_left m) + a, m :: after) (takings (m :: marks) (d :: first))).
  { intros. apply in_or_app. right. apply in_map_iff. now exists (c, a, after). }
  induction 1 as [|i m marks d first now L T IH | i m marks d first now L P T IH]; intros earlier E R;
    [now destruct earlier | |].
  - destruct (IH _ E R) as [(? & ? & ?) | (a & after & I & ? & ?)];
      [left | right; do 2 eexists; split; [apply further, I|]];
      (split; [auto|]); destruct m; try easy; cbn; auto with arith; lia.
  - destruct earlier as [|e earlier]; injection E as -> ->.
    + rewrite Nat.add_0_r in R. apply traces_lists with (j := 0) in T.
      destruct m; [left; cbn; auto | easy | now destruct P | right]. exists 0, (Taken :: marks). cbn. auto.
    + cbn [length app] in *. rewrite Nat.add_succ_r in R.
      destruct (IH _ eq_refl R) as [(? & ? & ?) | (a & after & I & ? & ?)];
        [left | right; do 2 eexists; split; [apply further, I|]];
        (split; [auto|]); destruct m; try easy; cbn; auto with arith; lia.
Qed.

(** The card is untracked, or it is among the takings. *)
Theorem taking_holds game first marks h piles stock c waste :
  marks_hold game first marks (Layout h piles stock (c :: waste)) ->
  In c (those is_untracked marks first) /\ marks_hold game first (marked game 0 0 marks) (Layout h piles stock waste)
  \/ exists a after, In (c, a, after) (takings marks first) /\
    marks_hold game first (marked game a 0 after) (Layout h piles stock waste).
Proof.
  intros T. destruct (taking_traces _ c stock 0 marks first _ T (rev waste)) as [(L & C & U) | (a & after & I & L & C)];
    rewrite ?rev_length in *.
  - unfold talon. cbn. now rewrite <- app_assoc.
  - right. unfold lands_on. cbn [Klondike.waste length Nat.add]. rewrite Nat.leb_refl, Nat.sub_diag.
    now destruct (in_threes (S _)), (draws game).
  - left. auto using marked_holds.
  - right. exists a, after. auto using marked_holds.
Qed.
