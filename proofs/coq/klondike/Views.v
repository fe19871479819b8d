(** Views of Klondike and their moves, as in spec/views.py. *)

From Coq Require Import Arith Bool List.
From Surecell Require Import Rules Solution Klondike Replay Counting Pass Talon.
Import ListNotations.
Local Open Scope lazy_bool_scope.

(** Each column's dealt cards, the face-up one first; the foundations, unless they are forgotten; the talon. *)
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

Fixpoint noting (k : knowledge) (n : nat) (s : suit) (t : table) : table :=
  match n with 0 => replacing s k (hd unseen t) :: tl t | S n => hd unseen t :: noting k n s (tl t) end.

Definition noting_all (k : nat -> suit -> knowledge) (cards : list card) (t : table) : table :=
  fold_right (fun '(Card r s) => noting (k (value r) s) (value r) s) t cards.

Definition if_gone (home : option foundations) (n : nat) (s : suit) : knowledge :=
  match home with Some h => Known (if n <=? cards_home h s then AtHome else Built) | None => BuiltOrHome end.

Definition if_untracked (home : option foundations) (n : nat) (s : suit) : knowledge :=
  match home with Some h => if n <=? cards_home h s then Known AtHome else BuiltOrHidden | None => NotShowing end.

Definition table_of (first : list card) (v : klondike_view) : table :=
  let (dealt, home, marks) := v in
  noting_all (fun _ _ => Known Showing) (showing dealt)
    (noting_all (fun _ _ => Known Hidden) (hidden dealt ++ those is_left marks first)
       (noting_all (if_untracked home) (those is_untracked marks first)
          (map (fun n => each (if_gone home n)) (seq 0 14)))).

(** * What moves demand *)

Definition to_be_built (c : card) : demand := Demand (value (rank_of c)) None (Some (suit_of c)) None.
Definition to_be_next (c : card) : demand := Demand (value (rank_of c) - 1) (Some (suit_of c)) None None.

(** The suit of some card that builds on one of suit [s]. *)
Definition child_suit (game : variant) (s : suit) : suit :=
  match builds game with AlternateColour => if is_red s then Clubs else Hearts | _ => s end.

(** A card with nothing on it leaves its class room for one more. It is [built], or else dealt. *)
Definition to_be_next_and_bare (game : variant) (built : bool) (c : card) : demand :=
  Demand (value (rank_of c) - 1) (Some (suit_of c))
         (match rank_of c with Ace => None | _ => Some (child_suit game (suit_of c)) end)
         (if built then Some (suit_of c) else None).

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

Definition may_be_built (k : knowledge) : bool := match k with Known Built => true | Known _ => false | _ => true end.

Definition foundation_moves (game : variant) (t : table) (v : klondike_view) (h : foundations) (s : suit)
    : list (demand * klondike_view) :=
  match ranked (1 + cards_home h s) with
  | Some r =>
      if may_be_built (pick (row_of t (value r)) s)
      then [(to_be_next_and_bare game true (Card r s), sent_home (Card r s) v)] else []
  | None => []
  end
  ++ match returns game, ranked (cards_home h s) with
     | WorryBack, Some r =>
         [(to_be_built (Card r s), KlondikeView (dealt_cards v) (Some (without_card_home h s)) (talon_marks v))]
     | _, _ => []
     end.

Definition candidates (game : variant) (first : list card) (t : table) (v : klondike_view)
    : list (demand * klondike_view) :=
  let (dealt, home, marks) := v in
  flat_map (fun '(c, dealt) =>
       let after := KlondikeView dealt home marks in
       [(to_be_built c, after); (to_be_next_and_bare game false c, sent_home c after)]) (turnings game dealt)
  ++ flat_map (fun '(c, in_waste, marks) =>
       let after := KlondikeView dealt home (marked game in_waste 0 marks) in
       [(to_be_built c, after); (to_be_next c, sent_home c after)]) (takings marks first)
  ++ match home with Some h => flat_map (foundation_moves game t v h) suits | None => [] end.

(** An untracked card leaves the talon, perhaps for its foundation. That demands nothing. *)
Definition shifts (game : variant) (first : list card) (v : klondike_view) : list klondike_view :=
  let (dealt, home, marks) := v in
  let shifted := KlondikeView dealt home (marked game 0 0 marks) in
  let is_next c := match home with Some h => value (rank_of c) =? 1 + cards_home h (suit_of c) | None => false end in
  shifted :: map (fun c => sent_home c shifted) (filter is_next (those is_untracked marks first)).

Definition allows (game : variant) (t : table) (v : klondike_view) (d : demand) : bool :=
  completes game (row_of t) d (attempt game (row_of t) (stages game (row_of t) (spare_columns (dealt_cards v))) d).

Definition view_successors (game : variant) (first : list card) (v : klondike_view) : list klondike_view :=
  let t := table_of first v in
  shifts game first v ++ map snd (filter (fun move => allows game t v (fst move)) (candidates game first t v)).

(** Do all successors pass a test? This is quicker than listing them: the cheapest of three questions is asked first. *)
Definition all_successors (game : variant) (first : list card) (test : klondike_view -> bool) (v : klondike_view)
    : bool :=
  let t := table_of first v in
  let before := stages game (row_of t) (spare_columns (dealt_cards v)) in
  forallb test (shifts game first v)
  && forallb (fun '(d, after) =>
       match attempt game (row_of t) before d with
       | [] => true
       | ways => test after ||| negb (completes game (row_of t) d ways)
       end) (candidates game first t v).

(** * Covering *)

Fixpoint pairwise {A} (test : A -> A -> bool) (a b : list A) : bool :=
  match a, b with [], [] => true | x :: a, y :: b => test x y &&& pairwise test a b | _, _ => false end.

Definition same_card (a b : card) : bool :=
  same_suit (suit_of a) (suit_of b) &&& (value (rank_of a) =? value (rank_of b)).

(** Does the member stand for every position that the view stands for? *)
Definition view_covers (member v : klondike_view) : bool :=
  pairwise mark_covers (talon_marks member) (talon_marks v)
  &&& match kept_home member, kept_home v with
      | None, _ => true
      | Some a, Some b => forallb (fun s => cards_home a s =? cards_home b s) suits
      | Some _, None => false
      end
  &&& pairwise (pairwise same_card) (dealt_cards member) (dealt_cards v).
