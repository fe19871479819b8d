(** The counting argument: in real columns, each built card has a parent or a column to itself.

    A class is the cards of one rank that take the same cards: two by colour, one by suit, four by rank.
    What a class lacks is how many more built cards need it than it has cards face up. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Klondike.
Import ListNotations.
Unset Lia Cache.

(** * Something for each suit *)

Inductive four (A : Type) := Four (c d h s : A).
Arguments Four {A}.

Definition each {A} (f : suit -> A) : four A := Four (f Clubs) (f Diamonds) (f Hearts) (f Spades).

Definition pick {A} (row : four A) (t : suit) : A :=
  let (c, d, h, s) := row in match t with Clubs => c | Diamonds => d | Hearts => h | Spades => s end.

Definition replacing {A} (t : suit) (x : A) (row : four A) : four A :=
  let (c, d, h, s) := row in
  match t with Clubs => Four x d h s | Diamonds => Four c x h s | Hearts => Four c d x s | Spades => Four c d h x end.

Lemma pick_replacing {A} t (x : A) row s : pick (replacing t x row) s = if same_suit s t then x else pick row s.
Proof. now destruct row, s, t. Qed.

Lemma pick_each {A} (f : suit -> A) s : pick (each f) s = f s.
Proof. now destruct s. Qed.

(** * How often the card of value [n] and suit [s] is in a list *)

Definition once (n : nat) (s : suit) (c : card) : nat := Nat.b2n ((n =? value (rank_of c)) && same_suit s (suit_of c)).

Fixpoint tally (n : nat) (s : suit) (cards : list card) : nat :=
  match cards with [] => 0 | c :: rest => once n s c + tally n s rest end.

Lemma tally_app n s a b : tally n s (a ++ b) = tally n s a + tally n s b.
Proof. induction a; cbn; lia. Qed.

Lemma tally_rev n s a : tally n s (rev a) = tally n s a.
Proof. induction a; cbn; rewrite ?tally_app; cbn; lia. Qed.

Lemma tally_cons n s c a : tally n s (c :: a) = once n s c + tally n s a.
Proof. easy. Qed.

Lemma tally_nil n s : tally n s [] = 0.
Proof. easy. Qed.

Ltac tallies :=
  repeat (rewrite tally_app in * || rewrite tally_rev in * || rewrite tally_cons in * || rewrite tally_nil in * ).

Lemma value_range r : 1 <= value r <= 13.
Proof. destruct r; cbn; lia. Qed.

Lemma once_cases n s c :
  once n s c = 1 /\ n = value (rank_of c) /\ s = suit_of c \/ once n s c = 0 /\
    (n <> value (rank_of c) \/ s <> suit_of c).
Proof.
  unfold once. destruct (Nat.eqb_spec n (value (rank_of c))); [|auto].
  destruct s, (suit_of c); cbn; auto; right; split; auto; now right.
Qed.

Lemma once_itself c : once (value (rank_of c)) (suit_of c) c = 1.
Proof. destruct (once_cases (value (rank_of c)) (suit_of c) c); tauto. Qed.

(** * What the classes of one rank lack, given the built cards of the rank below and their own face-up cards *)

Definition lack (b : building) (built up : four nat) : nat :=
  let (c, d, h, s) := built in
  let (c', d', h', s') := up in
  match b with
  | AlternateColour => (c + s - (d' + h')) + (d + h - (c' + s'))
  | BySuit => (c - c') + (d - d') + (h - h') + (s - s')
  | ByRank => c + d + h + s - (c' + d' + h' + s')
  end.

Lemma lack_adds b built up built1 up1 built2 up2 :
  (forall s, built s <= built1 s + built2 s) -> (forall s, up1 s + up2 s <= up s) ->
  lack b (each built) (each up) <= lack b (each built1) (each up1) + lack b (each built2) (each up2).
Proof.
  intros B U. assert (A : forall x y x1 y1 x2 y2, x <= x1 + x2 -> y1 + y2 <= y -> x - y <= (x1 - y1) + (x2 - y2)) by lia.
  assert (P : forall a a1 a2 b b1 b2, a <= a1 + a2 -> b <= b1 + b2 -> a + b <= (a1 + b1) + (a2 + b2)) by lia.
  assert (Q : forall a a1 a2 b b1 b2, a1 + a2 <= a -> b1 + b2 <= b -> (a1 + b1) + (a2 + b2) <= a + b) by lia.
  destruct b; cbn; repeat first [apply B | apply U | apply A | apply P | apply Q].
Qed.

Lemma lack_grows b built up built' up' : (forall s, built s <= built' s) -> (forall s, up' s <= up s) ->
  lack b (each built) (each up) <= lack b (each built') (each up').
Proof.
  intros B U. rewrite (lack_adds b built up built' up' (fun _ => 0) (fun _ => 0)); [|intros; now rewrite Nat.add_0_r..].
  destruct b; cbn; now rewrite Nat.add_0_r.
Qed.

Definition may_fill (game : variant) (n : nat) : bool :=
  match fills_with game with AnyCard => true | KingsOnly => n =? 13 | NoCard => false end.

(** Whatever lacks a parent may fill an empty column, and [spare] columns suffice. [lacking] goes by the value of
    such cards. *)
Definition suffices (game : variant) (lacking : nat -> nat) (spare : nat) : Prop :=
  (forall n, may_fill game n = false -> lacking n = 0) /\ list_sum (map lacking (seq 0 14)) <= spare.

Lemma suffices_adds game f f1 f2 spare spare1 spare2 : suffices game f1 spare1 -> suffices game f2 spare2 ->
  (forall n, f n <= f1 n + f2 n) -> spare1 + spare2 <= spare -> suffices game f spare.
Proof.
  intros [Z1 S1] [Z2 S2] F S. split.
  - intros n M. specialize (F n). rewrite Z1, Z2 in F by easy. lia.
  - enough (forall l, list_sum (map f l) <= list_sum (map f1 l) + list_sum (map f2 l)) as -> by lia.
    induction l as [|n l]; [easy|]. specialize (F n). unfold list_sum in *. cbn. lia.
Qed.

Lemma suffices_none game f : (forall n, f n = 0) -> suffices game f 0.
Proof. intros Z. split; [easy|]. cbn. now rewrite !Z. Qed.

Lemma suffices_less game f g spare : suffices game g spare -> (forall n, f n <= g n) -> suffices game f spare.
Proof.
  intros G F. apply (suffices_adds _ _ g (fun _ => 0) _ spare 0); auto using suffices_none with arith. lia.
Qed.

Definition supported (game : variant) (built up : list card) (spare : nat) : Prop :=
  suffices game (fun n => lack (builds game) (each (fun s => tally n s built))
    (each (fun s => tally (1 + n) s up))) spare.

Lemma supported_adds {game built1 up1 spare1 built2 up2 spare2} built up spare :
  supported game built1 up1 spare1 -> supported game built2 up2 spare2 -> spare1 + spare2 <= spare ->
  (forall n s, tally n s built <= tally n s built1 + tally n s built2 /\ tally n s up1 + tally n s up2 <= tally n s up) ->
  supported game built up spare.
Proof. intros A B S T. apply (suffices_adds _ _ _ _ _ _ _ A B); [|easy]. intros n. apply lack_adds; intros; apply T. Qed.

Lemma supported_nothing game up : supported game [] up 0.
Proof. apply suffices_none. intros n. now destruct (builds game). Qed.

Lemma supported_on_parent game c parent : builds_on (tableau game) c parent -> supported game [c] [parent] 0.
Proof.
  intros [V B]. apply suffices_none. intros n. cbn [tally]. unfold once. rewrite V. cbn [Nat.add Nat.eqb]. cbn in B.
  destruct (n =? _), (builds game), (suit_of c), (suit_of parent); easy.
Qed.

Lemma supported_on_column game c : fits (tableau game) c [] -> supported game [c] [] 1.
Proof.
  intros F. apply (suffices_less _ _ (fun n => Nat.b2n (n =? value (rank_of c)))).
  - split; [|now destruct (rank_of c)]. unfold may_fill. cbn in F. destruct (fills_with game); try easy. rewrite F. cbn.
    now intros n ->.
  - intros n. cbn [tally]. unfold once. now destruct (n =? _), (builds game), (suit_of c).
Qed.

(** * Columns. The [dealt] cards of a column are its face-down cards and the first face-up one, if that has never
    moved. *)

Fixpoint stands (game : variant) (built dealt : list card) : Prop :=
  match built with
  | [] => True
  | c :: under => fits (tableau game) c (under ++ firstn 1 dealt) /\ stands game under dealt
  end.

Inductive has_dealt (game : variant) (dealt : list card) : pile -> Prop :=
| with_built built : stands game built dealt -> has_dealt game dealt (Pile (built ++ firstn 1 dealt) (tl dealt)).

Definition is_spare (dealt : list card) : nat := match dealt with [] => 1 | _ => 0 end.
Definition spare_columns (dealt : list (list card)) : nat := list_sum (map is_spare dealt).
Definition showing (dealt : list (list card)) : list card := flat_map (firstn 1) dealt.
Definition hidden (dealt : list (list card)) : list card := flat_map (@tl card) dealt.
Definition in_piles (piles : list pile) : list card := flat_map (fun p => face_up p ++ face_down p) piles.

(** The top card is no card's parent. *)
Lemma column_supported game dealt built : forall c, stands game (c :: built) dealt ->
  supported game (c :: built) (built ++ firstn 1 dealt) (is_spare dealt).
Proof.
  induction built as [|parent built IH]; intros c [F S].
  - destruct dealt; [now apply supported_on_column | now apply supported_on_parent].
  - apply (supported_adds _ _ _ (supported_on_parent _ _ _ F) (IH _ S)); [easy|]. intros. tallies. lia.
Qed.

Lemma whole_column_supported game dealt built : stands game built dealt ->
  supported game built (built ++ firstn 1 dealt) (is_spare dealt).
Proof.
  destruct built as [|c built]; intros S.
  - apply (supported_adds _ _ _ (supported_nothing game []) (supported_nothing game [])); [lia|]. intros. tallies. lia.
  - apply (supported_adds _ _ _ (supported_nothing game []) (column_supported _ _ _ _ S)); [easy|]. intros. tallies. lia.
Qed.

Definition has_room (game : variant) (piles : list pile) (c : card) : Prop :=
  Exists (fun p => fits (tableau game) c (face_up p)) piles.

(** The built cards are supported, and so they are with one more, if some column takes it. *)
Theorem columns_supported game dealt piles : Forall2 (has_dealt game) dealt piles -> exists built,
  (forall n s, tally n s (in_piles piles) = tally n s built + tally n s (showing dealt) + tally n s (hidden dealt))
  /\ supported game built (built ++ showing dealt) (spare_columns dealt)
  /\ forall c, has_room game piles c -> supported game (c :: built) (built ++ showing dealt) (spare_columns dealt).
Proof.
  induction 1 as [|d ? dealt piles [here S] _ (built & T & others & room)].
  - exists []. split; [easy|]. split; [apply supported_nothing | now intros c ?%Exists_nil].
  - exists (here ++ built). pose proof (whole_column_supported _ _ _ S) as this.
    unfold showing, hidden, in_piles in *. cbn [flat_map face_up face_down]. split; [|split].
    + intros. tallies. rewrite T. lia.
    + apply (supported_adds _ _ _ this others); [easy|]. intros. tallies. lia.
    + intros c [F | R%room]%Exists_cons.
      * apply (supported_adds _ _ _ (column_supported game d here c (conj F S)) others); [easy|]. intros. tallies. lia.
      * apply (supported_adds _ _ _ this R); [easy|]. intros. tallies. lia.
Qed.
