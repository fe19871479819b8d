(** The suit-blind game of spec/blind.py, whose positions are what a certificate lists.

    Nothing here has to be believed: Simulation.v proves that it has a move for every real one. *)

From Coq Require Import Arith Bool List.
From Surecell Require Import Rules Matching.
Import ListNotations.

(** A face is what is known of a card, and a view what is known of a position. *)
Inductive mark := Club | Diamond | Heart | Spade | SomeBlack | SomeRed.
Record face := Face { face_rank : rank; face_mark : mark }.
Record view := View {
  view_home : foundations;
  view_cells : list (option face);
  view_columns : list (list face)
}.

(** Whether the class of a rank and a colour (red is [true]) is blind. *)
Definition classes := rank -> bool -> bool.

Definition listed (blind : list (rank * bool)) : classes :=
  fun r red => existsb (fun '(r', red') => eqb red red' && (value r =? value r')) blind.
Definition all_classes : classes := fun _ _ => true.

Definition mark_of (s : suit) : mark :=
  match s with Clubs => Club | Diamonds => Diamond | Hearts => Heart | Spades => Spade end.
Definition face_of (c : card) : face := Face (rank_of c) (mark_of (suit_of c)).
Definition view_of (p : position) : view :=
  View (home p) (map (option_map face_of) (cells p)) (map (map face_of) (columns p)).

Definition looks_red (f : face) : bool :=
  match face_mark f with Diamond | Heart | SomeRed => true | _ => false end.
Definition suitless (r : rank) (red : bool) : face := Face r (if red then SomeRed else SomeBlack).

Definition as_moved (blind : classes) (f : face) : face :=
  if blind (face_rank f) (looks_red f) then suitless (face_rank f) (looks_red f) else f.

Definition possible_suits (f : face) : list suit :=
  match face_mark f with
  | Club => [Clubs] | Diamond => [Diamonds] | Heart => [Hearts] | Spade => [Spades]
  | SomeBlack => [Clubs; Spades] | SomeRed => [Diamonds; Hearts]
  end.

Definition is_suitless (f : face) : bool :=
  match face_mark f with SomeBlack | SomeRed => true | _ => false end.

Definition shows (c : card) (f : face) : bool :=
  match suit_of c, face_mark f with
  | Clubs, Club | Diamonds, Diamond | Hearts, Heart | Spades, Spade => value (rank_of c) =? value (face_rank f)
  | _, _ => false
  end.

Definition is_showing (c : card) (v : view) : bool :=
  existsb (fun cell => match cell with Some f => shows c f | None => false end) (view_cells v)
  || existsb (existsb (shows c)) (view_columns v).

Definition face_fits (f : face) (column : list face) : bool :=
  match column with
  | [] => true
  | parent :: _ =>
      if eqb (looks_red f) (looks_red parent) then false
      else value (face_rank parent) =? 1 + value (face_rank f)
  end.

(** * Moves. In the next three, [f] has been taken already.

    Tests are nested [if]s where speed matters, since [vm_compute] evaluates both sides of [&&]. *)

Definition steps_home (f : face) (v : view) : list view :=
  let (h, cells, columns) := v in
  flat_map (fun s =>
      if value (face_rank f) =? 1 + cards_home h s then
        if is_suitless f && is_showing (Card (face_rank f) s) v then []
        else [View (with_card_home h s) cells columns]
      else [])
    (possible_suits f).

Definition onto_cells (f : face) (cells : list (option face)) : list (list (option face)) :=
  flat_map (fun '(cell, others) => match cell with None => [Some f :: others] | Some _ => [] end) (picks cells).

(** A card that was [alone] in its column does not go to an empty one: that only changes the order. *)
Definition onto_columns (f : face) (alone : bool) (columns : list (list face)) : list (list (list face)) :=
  let allowed column := match column with [] => negb alone | _ => face_fits f column end in
  if existsb allowed columns
  then flat_map (fun '(column, others) => if allowed column then [(f :: column) :: others] else []) (picks columns)
  else [].

Definition is_empty {A} (row : list A) : bool := match row with [] => true | _ => false end.

Definition steps_from_cell (blind : classes) h columns '(cell, others) : list view :=
  match cell with
  | None => []
  | Some f =>
      steps_home f (View h (None :: others) columns)
      ++ map (View h (None :: others)) (onto_columns (as_moved blind f) false columns)
  end.

Definition steps_from_column (blind : classes) h cells '(column, others) : list view :=
  match column with
  | [] => []
  | f :: under =>
      steps_home f (View h cells (under :: others))
      ++ map (fun cells => View h cells (under :: others)) (onto_cells (as_moved blind f) cells)
      ++ map (fun columns => View h cells (under :: columns))
             (onto_columns (as_moved blind f) (is_empty under) others)
  end.

Definition steps (blind : classes) (v : view) : list view :=
  let (h, cells, columns) := v in
  flat_map (steps_from_cell blind h columns) (picks cells)
  ++ flat_map (steps_from_column blind h cells) (picks columns).
