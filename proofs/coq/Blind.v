(** The suit-blind game of spec/blind.py, whose positions are what a certificate lists, and the
    safe moves of spec/safe.py.

    Nothing here has to be believed: Simulation.v proves that it has a move for every real one. *)

From Coq Require Import Arith Bool List.
From Surecell Require Import Rules Solution Matching.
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
Definition no_classes : classes := fun _ _ => false.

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

(** Tests are nested [if]s where speed matters, since [vm_compute] evaluates both sides of [&&]. *)

Definition same_mark (a b : mark) : bool :=
  match a, b with
  | Club, Club | Diamond, Diamond | Heart, Heart | Spade, Spade | SomeBlack, SomeBlack | SomeRed, SomeRed => true
  | _, _ => false
  end.

Definition marks_build (game : rules) (f parent : face) : bool :=
  match build game with
  | AlternateColour => if looks_red f then negb (looks_red parent) else looks_red parent
  | BySuit => same_mark (face_mark f) (face_mark parent)
  | ByRank => true
  end.

Definition face_fits (game : rules) (f : face) (column : list face) : bool :=
  match column with
  | [] => fills game (face_rank f)
  | parent :: _ => if marks_build game f parent then value (face_rank parent) =? 1 + value (face_rank f) else false
  end.

(** * Moves. In the next three, [f] has been taken already. *)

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

(** Cards that were [alone] in their column do not go to an empty one: that only changes the order. *)
Definition onto_columns (game : rules) (above : list face) (f : face) (alone : bool) (columns : list (list face)) :=
  let allowed column := match column, alone with [], true => false | _, _ => face_fits game f column end in
  if existsb allowed columns
  then flat_map (fun '(column, others) => if allowed column then [(above ++ f :: column) :: others] else []) (picks columns)
  else [].

Definition is_empty {A} (row : list A) : bool := match row with [] => true | _ => false end.

(** Each way to take cards off a column: those above the last one taken, that one, and those that stay. *)
Fixpoint lifts (game : rules) (column : list face) : list (list face * face * list face) :=
  match column with
  | [] => []
  | top :: under =>
      ([], top, under)
      :: if (if is_unlimited game then face_fits game top under else false)
         then map (fun '(above, f, rest) => (top :: above, f, rest)) (lifts game under) else []
  end.

Definition steps_from_cell (game : rules) (blind : classes) h columns '(cell, others) : list view :=
  match cell with
  | None => []
  | Some f =>
      steps_home f (View h (None :: others) columns)
      ++ map (View h (None :: others)) (onto_columns game [] (as_moved blind f) false columns)
  end.

Definition steps_of_lift (game : rules) (blind : classes) h cells others '(above, f, under) : list view :=
  (if is_empty above
   then steps_home f (View h cells (under :: others))
        ++ map (fun cells => View h cells (under :: others)) (onto_cells (as_moved blind f) cells)
   else [])
  ++ map (fun columns => View h cells (under :: columns))
         (onto_columns game (map (as_moved blind) above) (as_moved blind f) (is_empty under) others).

Definition steps (game : rules) (blind : classes) (v : view) : list view :=
  let (h, cells, columns) := v in
  flat_map (steps_from_cell game blind h columns) (picks cells)
  ++ flat_map (fun '(column, others) => flat_map (steps_of_lift game blind h cells others) (lifts game column))
              (picks columns).

(** * Safe moves *)

(** No foundation that [f] may belong to waits for a lower rank, nor any whose suit could be built on it. *)
Definition is_overdue (game : rules) (h : foundations) (f : face) : bool :=
  let is_up s := value (face_rank f) <=? 1 + cards_home h s in
  if forallb is_up (possible_suits f)
  then forallb (fun s => implb (marks_build game (Face Ace (mark_of s)) f) (is_up s)) suits else false.

(** The moves home of [f], which has been taken already, if it is safe. *)
Definition safe_choice (game : rules) (f : face) (v : view) : list (list view) :=
  if is_overdue game (view_home v) f then match steps_home f v with [] => [] | some => [some] end else [].

Definition safe_choices (game : rules) (v : view) : list (list view) :=
  let (h, cells, columns) := v in
  flat_map (fun '(cell, others) =>
      match cell with Some f => safe_choice game f (View h (None :: others) columns) | None => [] end) (picks cells)
  ++ flat_map (fun '(column, others) =>
      match column with f :: under => safe_choice game f (View h cells (under :: others)) | [] => [] end) (picks columns).

Inductive forcing := ForcedSafe | ForcedNone.

Definition forced_choices (game : rules) (forced : forcing) (v : view) : list (list view) :=
  match forced with ForcedSafe => safe_choices game v | ForcedNone => [] end.

(** Lists of successors, of which a certificate must account for all of any one. *)
Definition choices (game : rules) (blind : classes) (forced : forcing) (v : view) : list (list view) :=
  match forced_choices game forced v with [] => [steps game blind v] | some => some end.
