(** The checker of Klondike's solutions, and the list of a position's successors that tests hold against the spec's. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Klondike.
Import ListNotations.
Unset Lia Cache.

(** As in a solution file. A card that comes back is named by its suit. *)
Inductive origin := FromColumn (number count : nat) | FromWaste | FromHome (s : suit).
Inductive action := Draw | Redeal | Move (source : origin) (target : spot).

Definition spot_of (source : origin) : spot :=
  match source with FromColumn n _ => InColumn n | FromWaste => OnWaste | FromHome _ => OnFoundation end.

Definition spot_eq_dec (a b : spot) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Definition without_card_home (h : foundations) (s : suit) : foundations :=
  let (c, d, h, p) := h in
  match s with
  | Clubs => Foundations (pred c) d h p
  | Diamonds => Foundations c (pred d) h p
  | Hearts => Foundations c d (pred h) p
  | Spades => Foundations c d h (pred p)
  end.

Definition ranked (n : nat) : option rank := match n with 0 => None | S i => nth_error ranks i end.

Definition lift_from (game : variant) (source : origin) (p : layout) : option (list card * card * layout) :=
  let (h, piles, stock, waste) := p in
  match source with
  | FromColumn n count =>
      match split_at n piles with
      | Some (l, Pile up down, r) =>
          match split_at count up with
          | Some (above, c, under) => Some (above, c, Layout h (l ++ uncovered under down :: r) stock waste)
          | None => None
          end
      | None => None
      end
  | FromWaste => match waste with c :: rest => Some ([], c, Layout h piles stock rest) | [] => None end
  | FromHome s =>
      match returns game, ranked (cards_home h s) with
      | WorryBack, Some r => Some ([], Card r s, Layout (without_card_home h s) piles stock waste)
      | _, _ => None
      end
  end.

Definition lay_on (game : variant) (target : spot) (above : list card) (c : card) (p : layout) : option layout :=
  let (h, piles, stock, waste) := p in
  match target, above with
  | InColumn n, _ =>
      match split_at n piles with
      | Some (l, Pile up down, r) =>
          if fitsb (tableau game) c up then Some (Layout h (l ++ Pile (above ++ c :: up) down :: r) stock waste) else None
      | None => None
      end
  | OnFoundation, [] =>
      if value (rank_of c) =? 1 + cards_home h (suit_of c)
      then Some (Layout (with_card_home h (suit_of c)) piles stock waste) else None
  | _, _ => None
  end.

Definition act (game : variant) (p : layout) (a : action) : option layout :=
  match a, p with
  | Move source target, _ =>
      if spot_eq_dec (spot_of source) target then None else
      match lift_from game source p with
      | Some (above, c, between) => if may_carryb (tableau game) above c then lay_on game target above c between else None
      | None => None
      end
  | Draw, Layout h piles ((_ :: _) as stock) waste =>
      Some (Layout h piles (skipn (drawn game) stock) (rev (firstn (drawn game) stock) ++ waste))
  | Redeal, Layout h piles [] ((_ :: _) as waste) => Some (Layout h piles (rev waste) [])
  | _, _ => None
  end.

Fixpoint check_win (game : variant) (p : layout) (actions : list action) : bool :=
  match actions with
  | [] => all_home (homes p)
  | a :: rest => match act game p a with Some after => check_win game after rest | None => false end
  end.

Definition actions_in (p : layout) : list action :=
  let numbers := seq 1 (length (piles p)) in
  let runs := map (fun '(n, count) => FromColumn n count)
    (list_prod numbers (seq 1 (length (flat_map face_up (piles p))))) in
  Draw :: Redeal :: map (fun '(source, target) => Move source target)
                        (list_prod (FromWaste :: map FromHome suits ++ runs) (OnFoundation :: map InColumn numbers)).

Definition steps_from (game : variant) (p : layout) : list layout :=
  flat_map (fun a => match act game p a with Some after => [after] | None => [] end) (actions_in p).

(** * A foundation's top card *)

Lemma ranked_exact n r : ranked n = Some r <-> value r = n.
Proof.
  split; [|intros <-; now destruct r]. do 14 (destruct n as [|n]; [now intros [= <-] || easy|]). now destruct n.
Qed.

Lemma top_of_foundation h c : goes_home h c ->
  ranked (cards_home (with_card_home h (suit_of c)) (suit_of c)) = Some (rank_of c)
  /\ without_card_home (with_card_home h (suit_of c)) (suit_of c) = h.
Proof. rewrite ranked_exact. now destruct h, c as [r []]. Qed.

Lemma every_suit s : In s suits.
Proof. destruct s; cbn; tauto. Qed.

(** * The checker is sound *)

Lemma split_at_number {A} (row : list A) : forall n l x r, split_at n row = Some (l, x, r) -> n = 1 + length l.
Proof.
  induction row as [|y row IH]; intros [|[|n]] l x r H; try discriminate.
  - now inversion H.
  - cbn [split_at] in H. destruct (split_at (S n) row) as [[[l' x'] r']|] eqn:E; inversion H; subst.
    now rewrite (IH _ _ _ _ E).
Qed.

Lemma lift_from_sound game source p above c between :
  lift_from game source p = Some (above, c, between) -> lift game (spot_of source) above c p between.
Proof.
  destruct p as [h piles stock waste], source as [n count | | s]; cbn [lift_from spot_of]; intros H.
  - destruct (split_at n _) as [[[l [up down]] r]|] eqn:E; [|discriminate].
    destruct (split_at count _) as [[[? ?] ?]|] eqn:F; inversion H; subst.
    rewrite (split_at_sound _ _ _ _ _ E), (split_at_sound _ _ _ _ _ F), (split_at_number _ _ _ _ _ E). constructor.
  - destruct waste; inversion H. constructor.
  - destruct (returns game) eqn:R; [easy|]. destruct (ranked _) as [r|] eqn:E; inversion H; subst.
    apply ranked_exact in E.
    assert (0 < value r) by (destruct r; cbn; lia).
    replace h with (with_card_home (without_card_home h s) (suit_of (Card r s))) at 1
      by (destruct h, s; cbn in *; f_equal; lia).
    constructor; [easy|]. unfold goes_home. destruct h, s; cbn in *; lia.
Qed.

Lemma lay_on_sound game target above c p after :
  lay_on game target above c p = Some after -> lay game target above c p after.
Proof.
  destruct p, target; cbn [lay_on]; intros H; [| |discriminate].
  - destruct (split_at _ _) as [[[l [up down]] r]|] eqn:E; [|discriminate].
    destruct (fitsb _ c up) eqn:F; inversion H. rewrite (split_at_sound _ _ _ _ _ E), (split_at_number _ _ _ _ _ E).
    now apply on_column, fitsb_exact.
  - destruct above; [|discriminate]. destruct (_ =? _) eqn:E; inversion H. now apply on_foundation, Nat.eqb_eq.
Qed.

Lemma act_sound game p a after : act game p a = Some after -> step game p after.
Proof.
  destruct a as [| | source target]; cbn [act].
  - destruct p as [? ? [] ?]; intros [= <-]. now apply by_drawing.
  - destruct p as [? ? [] [|c waste]]; intros [= <-]. now apply (by_redealing _ _ _ (c :: waste)).
  - destruct (spot_eq_dec _ _); [easy|]. destruct (lift_from _ _ _) as [[[above c] between]|] eqn:E; [|easy].
    destruct (may_carryb _ _ _) eqn:C; [|easy]. apply may_carryb_exact in C.
    eauto using by_moving, lift_from_sound, lay_on_sound.
Qed.

Theorem check_win_sound game start actions : check_win game start actions = true -> can_be_won game start.
Proof.
  revert start. induction actions as [|a rest IH]; intros p H; cbn [check_win] in H.
  - apply won_now. unfold all_are_home, all_home in *. rewrite !andb_true_iff, !Nat.eqb_eq in H.
    destruct (homes p); cbn in H. intuition congruence.
  - destruct (act game p a) eqn:E; [|discriminate]. eapply won_later; eauto using act_sound.
Qed.

(** * The successors are exactly what [step] allows, so a test of them is a test of Klondike.v *)

Lemma move_is_listed game source target above c p between after :
  lift game source above c p between -> lay game target above c between after ->
  exists from, spot_of from = source /\ lift_from game from p = Some (above, c, between) /\
    In (Move from target) (actions_in p).
Proof.
  intros T P.
  assert (D : In target (OnFoundation :: map InColumn (seq 1 (length (piles p))))).
  { replace (length (piles p)) with (length (piles between)) by (destruct T; cbn; now rewrite ?app_length).
    destruct P; [right | now left]. apply in_map, in_seq. cbn. rewrite app_length. cbn. lia. }
  clear P. destruct T as [above c ? l | c | c ? ? ? ? R [E F]%top_of_foundation];
    [exists (FromColumn (1 + length l) (1 + length above)) | exists FromWaste | exists (FromHome (suit_of c))];
    (split; [easy|]); (split; [|right; right; refine (in_map _ _ (_, _) (in_prod _ _ _ _ _ D))]); cbn [lift_from].
  - now rewrite !split_at_complete.
  - right. apply in_or_app. right. refine (in_map _ _ (_, _) (in_prod _ _ _ _ _ _)); apply in_seq; cbn [Klondike.piles];
      rewrite ?flat_map_app, ?app_length; cbn; rewrite ?app_length; cbn; lia.
  - easy.
  - now left.
  - rewrite R, E, F. now destruct c.
  - right. apply in_or_app. left. apply in_map, every_suit.
Qed.

Theorem steps_from_exact game p after : In after (steps_from game p) <-> step game p after.
Proof.
  unfold steps_from. rewrite in_flat_map. split.
  - intros (a & _ & H). destruct (act game p a) eqn:E; [|easy]. destruct H as [<- | []]. eauto using act_sound.
  - intros [? ? [] ? ? | ? ? [] ? | source target above c before between ? N C%may_carryb_exact T P]; try easy.
    + exists Draw. split; now left.
    + exists Redeal. split; [right|]; now left.
    + destruct (move_is_listed _ _ _ _ _ _ _ _ T P) as (from & <- & E & I). exists (Move from target). split; [easy|].
      cbn [act]. destruct (spot_eq_dec _ _); [easy|]. rewrite E, C.
      destruct P as [? ? ? ? ? ? ? ? ? F%fitsb_exact | ? ? ? ? ? G]; cbn [lay_on].
      * rewrite split_at_complete, F. now left.
      * rewrite G, Nat.eqb_refl. now left.
Qed.
