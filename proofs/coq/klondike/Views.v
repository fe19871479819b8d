(** Views of Klondike and their moves, as in spec/views.py. *)

From Coq Require Import Arith Bool List.
From Surecell Require Import Rules Solution Klondike Replay Counting Pass Talon.
Import ListNotations.
Local Open Scope lazy_bool_scope.

(** Each column's dealt cards, the face-up one first; the foundations, which only the counting view keeps; the talon. *)
Record klondike_view := KlondikeView {
  dealt_cards : list (list card);
  kept_home : option foundations;
  talon_marks : list tracking
}.

(** A card that lies on nothing, and may fill an empty column, counts as built. *)
Definition settled (game : variant) (dealt : list card) : list card :=
  match dealt with [c] => if fitsb (tableau game) c [] then [] else dealt | _ => dealt end.

(** The dealt cards of a column, if [up] is a run. Only an empty column may have no card face up. *)
Fixpoint dealt_under (game : variant) (up down : list card) : option (list card) :=
  match up, down with
  | [], [] => Some []
  | [], _ => None
  | [c], _ => Some (c :: down)
  | c :: under, _ => if fitsb (tableau game) c under then dealt_under game under down else None
  end.

Fixpoint dealt_in (game : variant) (piles : list pile) : option (list (list card)) :=
  match piles with
  | [] => Some []
  | Pile up down :: rest =>
      match dealt_under game up down, dealt_in game rest with
      | Some dealt, Some others => Some (settled game dealt :: others)
      | _, _ => None
      end
  end.

(** The counting view of a start, if the views cover it. *)
Definition first_view (game : variant) (start : layout) : option klondike_view :=
  let marks := marked game (length (waste start)) 0 (map (fun _ => InReach) (talon start)) in
  option_map (fun dealt => KlondikeView dealt (Some (homes start)) marks) (dealt_in game (piles start)).

Definition looks_won (v : klondike_view) : bool :=
  (spare_columns (dealt_cards v) =? length (dealt_cards v)) && negb (existsb is_left (talon_marks v)).

(** * What a view knows of each card, by value and suit. [first] is the start's talon. *)

Definition table : Type := list (four knowledge).

Definition unseen : four knowledge := each (fun _ => Known Hidden).
Definition row_of (t : table) (n : nat) : four knowledge := nth n t unseen.

Fixpoint noting (k : knowledge) (n : nat) (suit : suit) (t : table) : table :=
  match n, hd unseen t with
  | 0, Four c d h s =>
      match suit with Clubs => Four k d h s | Diamonds => Four c k h s | Hearts => Four c d k s | Spades => Four c d h k end :: tl t
  | S n, row => row :: noting k n suit (tl t)
  end.

Definition noting_all (k : knowledge) (cards : list card) (t : table) : table :=
  fold_right (fun c => noting k (value (rank_of c)) (suit_of c)) t cards.

(** Of a card that is neither dealt nor in the talon. *)
Definition elsewhere (home : option foundations) (n : nat) (s : suit) : knowledge :=
  match home with Some h => Known (if n <=? cards_home h s then AtHome else Built) | None => BuiltOrHome end.

Definition table_of (first : list card) (v : klondike_view) : table :=
  let (dealt, home, marks) := v in
  noting_all (Known Showing) (showing dealt)
    (noting_all (Known Hidden) (hidden dealt ++ those is_left marks first)
       (noting_all Untracked (those is_untracked marks first) (map (fun n => each (elsewhere home n)) (seq 0 14)))).

(** * What moves demand *)

Definition nothing_more : demand := Demand 13 None None.
Definition to_be_built (c : card) : demand := Demand (value (rank_of c)) None (Some (suit_of c)).
Definition to_be_next (c : card) : demand := Demand (value (rank_of c) - 1) (Some (suit_of c)) None.

(** The suit of some card that builds on one of suit [s]. *)
Definition child_suit (game : variant) (s : suit) : suit :=
  match builds game with AlternateColour => if is_red s then Clubs else Hearts | _ => s end.

(** A card with nothing on it leaves its class room for one more. *)
Definition to_be_next_and_bare (game : variant) (c : card) : demand :=
  match rank_of c with
  | Ace => to_be_next c
  | _ => Demand (value (rank_of c) - 1) (Some (suit_of c)) (Some (child_suit game (suit_of c)))
  end.

(** * Moves: each is what it demands, and the view after it *)

(** Each column's last dealt card, and the dealt cards without it. *)
Fixpoint turnings (game : variant) (dealt : list (list card)) : list (card * list (list card)) :=
  match dealt with
  | [] => []
  | column :: others =>
      match column with c :: under => [(c, settled game under :: others)] | [] => [] end
      ++ map (fun '(c, after) => (c, column :: after)) (turnings game others)
  end.

Definition sent_home (c : card) (v : klondike_view) : klondike_view :=
  let (dealt, home, marks) := v in KlondikeView dealt (option_map (fun h => with_card_home h (suit_of c)) home) marks.

Definition may_be_built (k : knowledge) : bool := match k with Known Built | BuiltOrHome | Untracked => true | _ => false end.

Definition foundation_moves (game : variant) (t : table) (v : klondike_view) (h : foundations) (s : suit) : list (demand * klondike_view) :=
  match ranked (1 + cards_home h s) with
  | Some r => if may_be_built (pick (row_of t (value r)) s) then [(to_be_next_and_bare game (Card r s), sent_home (Card r s) v)] else []
  | None => []
  end
  ++ match returns game, ranked (cards_home h s) with
     | WorryBack, Some r => [(to_be_built (Card r s), KlondikeView (dealt_cards v) (Some (without_card_home h s)) (talon_marks v))]
     | _, _ => []
     end.

Definition candidates (game : variant) (first : list card) (t : table) (v : klondike_view) : list (demand * klondike_view) :=
  let (dealt, home, marks) := v in
  (* An untracked card leaves the talon, perhaps for its foundation. *)
  (nothing_more, KlondikeView dealt (if existsb is_untracked marks then None else home) (marked game 0 0 marks))
  :: flat_map (fun '(c, dealt) =>
       let after := KlondikeView dealt home marks in
       [(to_be_built c, after); (to_be_next_and_bare game c, sent_home c after)]) (turnings game dealt)
  ++ flat_map (fun '(c, in_waste, marks) =>
       let after := KlondikeView dealt home (marked game in_waste 0 marks) in
       [(to_be_built c, after); (to_be_next c, sent_home c after)]) (takings marks first)
  ++ match home with Some h => flat_map (foundation_moves game t v h) suits | None => [] end.

Definition allows (game : variant) (t : table) (v : klondike_view) (d : demand) : bool :=
  completes game (row_of t) d (attempt game (row_of t) (stages game (row_of t) (spare_columns (dealt_cards v))) d).

Definition view_successors (game : variant) (first : list card) (v : klondike_view) : list klondike_view :=
  let t := table_of first v in map snd (filter (fun move => allows game t v (fst move)) (candidates game first t v)).

(** Do all successors pass a test? This is quicker than listing them: the cheapest of three questions is asked first. *)
Definition all_successors (game : variant) (first : list card) (test : klondike_view -> bool) (v : klondike_view) : bool :=
  let t := table_of first v in
  let before := stages game (row_of t) (spare_columns (dealt_cards v)) in
  forallb (fun '(d, after) =>
    match attempt game (row_of t) before d with
    | [] => true
    | ways => test after ||| negb (completes game (row_of t) d ways)
    end) (candidates game first t v).

(** * Covering *)

Fixpoint pairwise {A} (test : A -> A -> bool) (a b : list A) : bool :=
  match a, b with [], [] => true | x :: a, y :: b => test x y &&& pairwise test a b | _, _ => false end.

Definition same_card (a b : card) : bool := same_suit (suit_of a) (suit_of b) &&& (value (rank_of a) =? value (rank_of b)).

(** Does the member stand for every position that the view stands for? *)
Definition view_covers (member v : klondike_view) : bool :=
  pairwise mark_covers (talon_marks member) (talon_marks v)
  &&& match kept_home member, kept_home v with
      | None, _ => true
      | Some a, Some b => forallb (fun s => cards_home a s =? cards_home b s) suits
      | Some _, None => false
      end
  &&& pairwise (pairwise same_card) (dealt_cards member) (dealt_cards v).
