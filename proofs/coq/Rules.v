(** The rules of FreeCell and its one-deck relatives, to be held against spec/rules.py and spec/deals.py.

    Every theorem about a deal is stated in the words of this file alone. *)

From Coq Require Import Arith List NArith.
Import ListNotations.

(** * Cards *)

Inductive rank :=
  Ace | Two | Three | Four | Five | Six | Seven | Eight | Nine | Ten | Jack | Queen | King.
Inductive suit := Clubs | Diamonds | Hearts | Spades.
Record card := Card { rank_of : rank; suit_of : suit }.

Definition value (r : rank) : nat :=
  match r with
  | Ace => 1 | Two => 2 | Three => 3 | Four => 4 | Five => 5 | Six => 6 | Seven => 7
  | Eight => 8 | Nine => 9 | Ten => 10 | Jack => 11 | Queen => 12 | King => 13
  end.

Definition is_red (s : suit) : bool :=
  match s with Diamonds | Hearts => true | Clubs | Spades => false end.

(** * The rule settings. The numbers of cells and columns are those of the position. *)

(** What a card must have in common with the card, one rank higher, that it is put on. *)
Inductive building := AlternateColour | BySuit | ByRank.
(** What may fill an empty column. *)
Inductive filling := AnyCard | KingsOnly | NoCard.
(** Whether a run moves only card by card, or also as one. *)
Inductive moving := Limited | Unlimited.

Record rules := Settings { build : building; empty_column : filling; sequence_move : moving }.

Definition standard : rules := Settings AlternateColour AnyCard Limited.

(** * Positions *)

(** How many cards are on each foundation. *)
Record foundations := Foundations { clubs : nat; diamonds : nat; hearts : nat; spades : nat }.

(** An empty cell is [None]. Each column runs from its playable card to its buried one,
    which is the reverse of spec/rules.py. *)
Record position := Position {
  home : foundations;
  cells : list (option card);
  columns : list (list card)
}.

Definition cards_home (h : foundations) (s : suit) : nat :=
  match s with Clubs => clubs h | Diamonds => diamonds h | Hearts => hearts h | Spades => spades h end.

Definition with_card_home (h : foundations) (s : suit) : foundations :=
  let (c, d, h, p) := h in
  match s with
  | Clubs => Foundations (1 + c) d h p
  | Diamonds => Foundations c (1 + d) h p
  | Hearts => Foundations c d (1 + h) p
  | Spades => Foundations c d h (1 + p)
  end.

Definition is_won (p : position) : Prop := home p = Foundations 13 13 13 13.

(** * Moves

    A move takes a card [c], with any cards [above] it, and puts them down.
    Below, [l ++ x :: r] is a row of cells or columns that has [x] somewhere in it. *)

Definition builds_on (game : rules) (c parent : card) : Prop :=
  value (rank_of parent) = 1 + value (rank_of c) /\
  match build game with
  | AlternateColour => is_red (suit_of c) <> is_red (suit_of parent)
  | BySuit => suit_of c = suit_of parent
  | ByRank => True
  end.

Definition fits (game : rules) (c : card) (column : list card) : Prop :=
  match column, empty_column game with
  | parent :: _, _ => builds_on game c parent
  | [], AnyCard => True
  | [], KingsOnly => rank_of c = King
  | [], NoCard => False
  end.

Definition goes_home (h : foundations) (c : card) : Prop :=
  value (rank_of c) = 1 + cards_home h (suit_of c).

(** Cards move together only under [Unlimited], and only if each is built on the next.
    Under [Limited], moving a run is shorthand for several moves. *)
Fixpoint may_carry (game : rules) (above : list card) (c : card) : Prop :=
  match above with
  | [] => True
  | top :: rest => sequence_move game = Unlimited /\ builds_on game top (hd c rest) /\ may_carry game rest c
  end.

(** [take above c before after]. Cards never leave a foundation. *)
Inductive take : list card -> card -> position -> position -> Prop :=
| from_cell c h l r columns :
    take [] c (Position h (l ++ Some c :: r) columns) (Position h (l ++ None :: r) columns)
| from_column above c h cells l column r :
    take above c (Position h cells (l ++ (above ++ c :: column) :: r)) (Position h cells (l ++ column :: r)).

(** [put game above c before after]. *)
Inductive put (game : rules) : list card -> card -> position -> position -> Prop :=
| to_home c h cells columns : goes_home h c ->
    put game [] c (Position h cells columns) (Position (with_card_home h (suit_of c)) cells columns)
| to_cell c h l r columns :
    put game [] c (Position h (l ++ None :: r) columns) (Position h (l ++ Some c :: r) columns)
| to_column above c h cells l column r : fits game c column ->
    put game above c (Position h cells (l ++ column :: r)) (Position h cells (l ++ (above ++ c :: column) :: r)).

(** Unlike spec/rules.py, this lets cards go back where they were, which wastes a move and changes nothing. *)
Definition move (game : rules) (before after : position) : Prop :=
  exists above c between, may_carry game above c /\ take above c before between /\ put game above c between after.

(** * Winning *)

(** [wins_in game n p]: some [n] moves lead from [p] to a win. *)
Inductive wins_in (game : rules) : nat -> position -> Prop :=
| already_won p : is_won p -> wins_in game 0 p
| by_move n p after : move game p after -> wins_in game n after -> wins_in game (1 + n) p.

Definition winnable_under (game : rules) (p : position) : Prop := exists n, wins_in game n p.
Definition winnable : position -> Prop := winnable_under standard.

(** No win is shorter. There may be no win at all. *)
Definition takes_at_least (game : rules) (moves : nat) (p : position) : Prop :=
  forall n, wins_in game n p -> moves <= n.

Definition takes_exactly (game : rules) (moves : nat) (p : position) : Prop :=
  wins_in game moves p /\ takes_at_least game moves p.

(** * Deals: Microsoft FreeCell's up to 2^31-1, and FreeCell Pro's from there to 2^33-1 *)

Definition ranks := [Ace; Two; Three; Four; Five; Six; Seven; Eight; Nine; Ten; Jack; Queen; King].
Definition suits := [Clubs; Diamonds; Hearts; Spades].
Definition deck : list card := flat_map (fun r => map (Card r) suits) ranks.

(** Counted from 0. No deal asks for a card beyond the end, where this gives the ace of clubs. *)
Definition card_at (i : nat) (cards : list card) : card := nth i cards (Card Ace Clubs).

Definition draw (number state : N) : N :=
  (if number <? 2 ^ 31 then N.land (state / 2 ^ 16) 0x7FFF
   else if number <? 2 ^ 32 then N.lor (state / 2 ^ 16) 0x8000
   else state / 2 ^ 16 + 1)%N.

(** Draw one of the first [count] cards, fill the gap with the last of them, and go on. *)
Fixpoint dealing_order (number state : N) (count : nat) (cards : list card) : list card :=
  match count with
  | 0 => []
  | S last =>
      let state := ((214013 * state + 2531011) mod 2 ^ 32)%N in
      let i := N.to_nat (draw number state mod N.of_nat count) in
      let refilled := firstn i cards ++ card_at last cards :: skipn (1 + i) cards in
      card_at i cards :: dealing_order number state last refilled
  end.

(** The cards go across eight columns, row by row. *)
Definition ms_deal_with_cells (cell_count : nat) (number : N) : position :=
  let cards := dealing_order number number 52 deck in
  let column n := rev (map (fun i => card_at i cards) (filter (fun i => i mod 8 =? n) (seq 0 52))) in
  Position (Foundations 0 0 0 0) (repeat None cell_count) (map column (seq 0 8)).

Definition ms_deal (number : N) : position := ms_deal_with_cells 4 number.
