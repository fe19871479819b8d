(** Neither of Klondike's soundness theorems is vacuous: under every setting, each checker accepts something and
    refuses its twin. *)

From Coq Require Import Bool List NArith.
From Surecell Require Import Rules Klondike Replay Closed Gathering.
Import ListNotations.

Definition every_variant : list variant :=
  flat_map (fun b => flat_map (fun e => flat_map (fun d => map (Variant b e d) [Stay; WorryBack]) [DrawOne; DrawThree])
                              [AnyCard; KingsOnly; NoCard]) [AlternateColour; BySuit; ByRank].

Local Notation JH := (Card Jack Hearts).
Local Notation QH := (Card Queen Hearts).
Local Notation KH := (Card King Hearts).
Local Notation KS := (Card King Spades).

(** With one column, a queen that lies on her jack has nowhere to go. *)
Definition lost : layout := Layout (Foundations 13 13 10 12) [Pile [QH] [JH; KH]] [KS] [].
Definition won : layout := Layout (Foundations 13 13 10 12) [Pile [JH] [QH; KH]] [KS] [].

Definition win : list action := repeat (Move (FromColumn 1 1) OnFoundation) 3 ++ [Draw; Move FromWaste OnFoundation].

Example solutions : forallb (fun game => check_win game won win && negb (check_win game lost win)) every_variant = true.
Proof. now vm_compute. Qed.

Definition is_shown_lost (game : variant) (start : layout) (tracked : nat) (keeps_home : bool) : bool :=
  check_views game start (views_from game start tracked keeps_home 100).

Example certificates : forallb (fun '(game, (tracked, keeps_home)) =>
  is_shown_lost game lost tracked keeps_home && negb (is_shown_lost game won tracked keeps_home))
  (list_prod every_variant (list_prod [0; 1] [false; true])) = true.
Proof. now vm_compute. Qed.

(** By threes only the king is ever drawn. A view that forgets the stock cannot tell. *)
Example the_stock_can_matter :
  let start := Layout (Foundations 13 13 10 13) [] [JH; QH; KH] [] in
  [is_shown_lost klondike_by_threes start 3 false; is_shown_lost klondike_by_threes start 0 false;
   is_shown_lost klondike start 3 false] = [true; false; false].
Proof. now vm_compute. Qed.
