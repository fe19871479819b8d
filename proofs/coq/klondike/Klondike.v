(** The rules of Klondike, to be held against spec/patience.py, and its numbered deals.

    Cards, foundations, what goes on what, and the shuffle are those of Rules.v.
    Every theorem about Klondike is stated in the words of these two files alone. *)

From Coq Require Import Arith List NArith.
From Surecell Require Import Rules.
Import ListNotations.

(** * The rule settings. There is one deck and no cell, and the number of columns is that of the position. *)

(** How many cards a turn of the stock draws. The waste may be redealt without end. *)
Inductive drawing := DrawOne | DrawThree.
(** Whether a card may come back from its foundation. *)
Inductive returning := Stay | WorryBack.

Record variant := Variant { builds : building; fills_with : filling; draws : drawing; returns : returning }.

Definition klondike : variant := Variant AlternateColour KingsOnly DrawOne WorryBack.
Definition klondike_by_threes : variant := Variant AlternateColour KingsOnly DrawThree WorryBack.

Definition drawn (game : variant) : nat := match draws game with DrawOne => 1 | DrawThree => 3 end.

(** The settings for [fits] and [may_carry] of Rules.v. Any built run moves as one. *)
Definition tableau (game : variant) : rules := Settings (builds game) (fills_with game) Unlimited.

(** * Positions. Every list of cards begins with its top card, which in the stock is the next to be drawn. *)

(** A column. Unless it is empty, it has a card face up. *)
Record pile := Pile { face_up : list card; face_down : list card }.

Record layout := Layout {
  homes : foundations;
  piles : list pile;
  stock : list card;
  waste : list card
}.

Definition all_are_home (p : layout) : Prop := homes p = Foundations 13 13 13 13.

(** * Moves

    A move turns the stock, or takes a card [c], with any cards [above] it, and puts them down elsewhere.
    Below, [l ++ x :: r] is a row of columns that has [x] somewhere in it. Columns are counted from 1. *)

Inductive spot := InColumn (number : nat) | OnFoundation | OnWaste.

(** A card that is uncovered turns face up. *)
Definition uncovered (up down : list card) : pile :=
  match up, down with
  | [], c :: rest => Pile [c] rest
  | _, _ => Pile up down
  end.

(** [lift game source above c before after]. *)
Inductive lift (game : variant) : spot -> list card -> card -> layout -> layout -> Prop :=
| off_column above c h l up down r stock waste :
    lift game (InColumn (1 + length l)) above c
      (Layout h (l ++ Pile (above ++ c :: up) down :: r) stock waste)
      (Layout h (l ++ uncovered up down :: r) stock waste)
| off_waste c h piles stock waste :
    lift game OnWaste [] c (Layout h piles stock (c :: waste)) (Layout h piles stock waste)
| off_foundation c h piles stock waste : returns game = WorryBack -> goes_home h c ->
    lift game OnFoundation [] c (Layout (with_card_home h (suit_of c)) piles stock waste) (Layout h piles stock waste).

(** [lay game target above c before after]. *)
Inductive lay (game : variant) : spot -> list card -> card -> layout -> layout -> Prop :=
| on_column above c h l up down r stock waste : fits (tableau game) c up ->
    lay game (InColumn (1 + length l)) above c
      (Layout h (l ++ Pile up down :: r) stock waste)
      (Layout h (l ++ Pile (above ++ c :: up) down :: r) stock waste)
| on_foundation c h piles stock waste : goes_home h c ->
    lay game OnFoundation [] c (Layout h piles stock waste) (Layout (with_card_home h (suit_of c)) piles stock waste).

(** A stock with too few cards gives what it has. *)
Inductive step (game : variant) : layout -> layout -> Prop :=
| by_drawing h piles stock waste : stock <> [] ->
    step game (Layout h piles stock waste)
              (Layout h piles (skipn (drawn game) stock) (rev (firstn (drawn game) stock) ++ waste))
| by_redealing h piles waste : waste <> [] ->
    step game (Layout h piles [] waste) (Layout h piles (rev waste) [])
| by_moving source target above c before between after :
    source <> target -> may_carry (tableau game) above c ->
    lift game source above c before between -> lay game target above c between after ->
    step game before after.

(** * Winning *)

Inductive can_be_won (game : variant) : layout -> Prop :=
| won_now p : all_are_home p -> can_be_won game p
| won_later p after : step game p after -> can_be_won game after -> can_be_won game p.

(** * Deals: the shuffle of Rules.v, laid out as PySolFC does *)

(** The column, counted from 0, that each card in turn goes to: 21 face down, and then 7 face up. *)
Definition dealt_to : list nat :=
  [6; 5; 4; 3; 2; 1;  6; 5; 4; 3; 2;  6; 5; 4; 3;  6; 5; 4;  6; 5;  6;  6; 5; 4; 3; 2; 1; 0].

Definition klondike_deal (number : N) : layout :=
  let cards := dealing_order number number 52 deck in
  let column n := rev (map snd (filter (fun '(to, _) => to =? n) (combine dealt_to cards))) in
  Layout (Foundations 0 0 0 0) (map (fun n => uncovered [] (column n)) (seq 0 7)) (skipn 28 cards) [].
