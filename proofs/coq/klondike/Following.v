(** Every real move is a move of the view, or changes nothing in it. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Deck Klondike Replay Counting Pass Talon Views Allowed.
Import ListNotations.
Unset Lia Cache.

(** * No card is lost or doubled *)

Lemma one_more_home h c n s : goes_home h c ->
  Nat.b2n (n <=? cards_home (with_card_home h (suit_of c)) s) = once n s c + Nat.b2n (n <=? cards_home h s).
Proof.
  unfold goes_home. intros G.
  destruct (Nat.leb_spec n (cards_home (with_card_home h (suit_of c)) s)), (Nat.leb_spec n (cards_home h s)),
    (cards_home_after h (suit_of c) s) as [[] | []], (once_cases n s c) as [(-> & ? & ?) | (-> & [|])]; subst;
      cbn [Nat.b2n]; easy || lia.
Qed.

Lemma uncovered_cards up down : face_up (uncovered up down) ++ face_down (uncovered up down) = up ++ down.
Proof. now destruct up, down. Qed.

Ltac count_cards D n s :=
  intros n s; rewrite <- (D n s); unfold not_home, talon, in_piles; cbn [homes piles stock waste];
  rewrite ?flat_map_app; cbn [flat_map]; rewrite ?uncovered_cards; cbn [face_up face_down]; tallies.

Lemma lift_keeps_deck game source above c p between :
  lift game source above c p between -> one_deck [] p -> one_deck (c :: above) between.
Proof. intros [] D; count_cards D n s; rewrite ?one_more_home by easy; lia. Qed.

Lemma lay_keeps_deck game target above c between after :
  lay game target above c between after -> one_deck (c :: above) between -> one_deck [] after.
Proof. intros [] D; count_cards D n s; rewrite ?one_more_home by easy; lia. Qed.

Lemma step_keeps_deck game p after : step game p after -> one_deck [] p -> one_deck [] after.
Proof.
  intros [? ? cards | |] D; [count_cards D n s.. | eauto using lift_keeps_deck, lay_keeps_deck]; [|lia].
  pose proof (f_equal (tally n s) (firstn_skipn (drawn game) cards)). tallies. lia.
Qed.

(** * Columns *)

Lemma settled_holds game dealt pile : has_dealt game dealt pile -> has_dealt game (settled game dealt) pile.
Proof.
  destruct dealt as [|c []]; try easy. unfold settled. destruct (fitsb _ c []) eqn:F; [|easy]. intros [built S].
  cbn [firstn tl].
  rewrite <- (app_nil_r (built ++ [c])). apply (with_built game [] (built ++ [c])). apply fitsb_exact in F.
  induction built; cbn [stands app firstn] in *; rewrite ?app_nil_r; tauto.
Qed.

Lemma lifting_from_column game dealt above c up down : has_dealt game dealt (Pile (above ++ c :: up) down) ->
  has_dealt game dealt (uncovered up down) \/ exists under, dealt = c :: under /\
    has_dealt game under (uncovered up down).
Proof.
  inversion 1 as [built S [E F]]. clear H F. revert built S E.
  induction above as [|top above IH]; intros [|b built] S E; cbn [app] in E.
  - destruct dealt as [|d under]; inversion E. right. exists under. split; [easy|].
    generalize (with_built game under [] I). now destruct under.
  - injection E as -> <-. left. destruct S as [_ S%with_built]. now destruct built, dealt.
  - destruct dealt, above; easy.
  - injection E as _ E. apply (IH built); [apply S | easy].
Qed.

Lemma laying_on_column game dealt above c up down : has_dealt game dealt (Pile up down) ->
  may_carry (tableau game) above c -> fits (tableau game) c up -> has_dealt game dealt (Pile (above ++ c :: up) down).
Proof.
  inversion 1 as [built S]. intros C F. rewrite app_comm_cons, app_assoc. constructor.
  induction above as [|top above IH]; [easy|]. destruct C as (_ & B & C). split; [now destruct above | auto].
Qed.

Lemma in_turnings game c under l r : In (c, l ++ settled game under :: r) (turnings game (l ++ (c :: under) :: r)).
Proof.
  induction l as [|column l IH]; [now left|]. apply in_or_app. right. apply in_map_iff. eexists. split; [|exact IH]. easy.
Qed.

Lemma another_item {A} (l : list A) :
  forall x r l' y r', l ++ x :: r = l' ++ y :: r' -> length l <> length l' -> In y (l ++ r).
Proof.
  induction l as [|a l IH]; intros x r [|b l'] y r' E N; try easy; injection E as -> E; cbn in *.
  - rewrite E. apply in_elt.
  - now left.
  - right. apply (IH _ _ _ _ _ E). lia.
Qed.

(** The target is another place than the source, so it took the card before the move too. *)
Lemma target_had_room game source n above c p between after :
  lift game source above c p between -> lay game (InColumn n) above c between after -> source <> InColumn n ->
  has_room game (piles p) c.
Proof.
  intros T P N. assert (exists l up down r, piles between = l ++ Pile up down :: r /\ n = 1 + length l /\ fits (tableau game) c up)
    as (l & up & down & r & E & -> & F) by (inversion P; cbn; eauto 8).
  apply Exists_exists. exists (Pile up down). split; [|easy]. destruct T; cbn in *; [|rewrite E; apply in_elt..].
  apply another_item, in_app_or in E; [|congruence]. apply in_or_app. cbn. tauto.
Qed.

Lemma lay_followed game first v target above c between after :
  lay game target above c between after -> may_carry (tableau game) above c -> stands_for game first v between ->
  stands_for game first (match target with OnFoundation => sent_home c v | _ => v end) after.
Proof.
  destruct v as [dealt home marks]. intros [] C [D K M]; cbn in D, K; split; try easy; cbn.
  - apply Forall2_app_inv_r in D as (dl & dr & L & R & ->). inversion R; subst. auto using Forall2_app, laying_on_column.
  - destruct K as [-> | ->]; auto.
Qed.

(** * Moves *)

Section Following.
  Variables (game : variant) (first : list card) (v : klondike_view).

  Definition is_followed (after : layout) : Prop :=
    exists w, (w = v \/ In w (view_successors game first v)) /\ stands_for game first w after.

  Lemma by_candidate d w after :
    In (d, w) (candidates game first (table_of first v) v) -> allows game (table_of first v) v d = true ->
    stands_for game first w after -> is_followed after.
  Proof.
    intros I A S. exists w. split; [right | easy]. apply in_or_app. right. apply in_map_iff. exists (d, w).
    now rewrite filter_In.
  Qed.

  Lemma by_shift w after : In w (shifts game first v) -> stands_for game first w after -> is_followed after.
  Proof. intros I S. exists w. split; [right; apply in_or_app|]; auto. Qed.

  Lemma turning_listed c dealt (w := KlondikeView dealt (kept_home v) (talon_marks v)) :
    In (c, dealt) (turnings game (dealt_cards v)) ->
    incl [(to_be_built c, w); (to_be_next_and_bare game false c, sent_home c w)] (candidates game first (table_of first v) v).
  Proof. intros I m M. destruct v. apply in_or_app. left. apply in_flat_map. eexists. now split; [exact I|]. Qed.

  Lemma taking_listed c a marks (w := KlondikeView (dealt_cards v) (kept_home v) (marked game a 0 marks)) :
    In (c, a, marks) (takings (talon_marks v) first) ->
    incl [(to_be_built c, w); (to_be_next c, sent_home c w)] (candidates game first (table_of first v) v).
  Proof.
    intros I m M. destruct v. apply in_or_app. right. apply in_or_app. left. apply in_flat_map. eexists.
    now split; [exact I|].
  Qed.

  Lemma foundation_listed h s t :
    kept_home v = Some h -> incl (foundation_moves game t v h s) (candidates game first t v).
  Proof.
    intros K m M. destruct v. cbn in K. subst. do 2 (apply in_or_app; right). apply in_flat_map. eauto using every_suit.
  Qed.

  Lemma built_card_followed c up down p between after : one_deck [] p -> stands_for game first v p ->
    In (Pile (c :: up) down) (piles p) -> goes_home (homes p) c ->
    one_deck [c] between -> stands_for game first v between -> stands_for game first (sent_home c v) after ->
    is_followed after.
  Proof.
    intros D S I G B [(built & parts & _)%columns_supported _ _] A. destruct (home_holds _ _ _ _ S) as [K | K].
    - exists v. split; [now left|]. destruct v. cbn in K. now subst.
    - assert (U : is_built v p (value (rank_of c)) (suit_of c)).
      { specialize (B (value (rank_of c)) (suit_of c)). unfold not_home in B. tallies. rewrite once_itself, parts in B.
        unfold is_built, in_piles. apply in_split in I as (l & r & ->). rewrite flat_map_app. cbn [flat_map face_up].
        tallies.
        rewrite once_itself. destruct (_ <=? 13); cbn [Nat.b2n] in B; lia. }
      apply (by_candidate (to_be_next_and_bare game true c) (sent_home c v));
        [| eauto using next_and_bare_allowed | easy].
      apply (foundation_listed _ (suit_of c) _ K), in_or_app. left.
      rewrite (proj2 (ranked_exact _ _) G), (built_is_possible game first v p D S _ _ U). destruct c. now left.
  Qed.

  Lemma move_followed source target above c p between after : one_deck [] p -> stands_for game first v p ->
    source <> target -> may_carry (tableau game) above c ->
    lift game source above c p between -> lay game target above c between after -> is_followed after.
  Proof.
    intros D S N C T P. pose proof (fun w => lay_followed game first w _ _ _ _ _ P C) as laid.
    pose proof (lift_keeps_deck _ _ _ _ _ _ T D) as B.
    assert (X : (exists n, target = InColumn n) /\ allows game (table_of first v) v (to_be_built c) = true
                \/ target = OnFoundation /\ above = [] /\ goes_home (homes between) c).
    { inversion P; subst; [left | now right]. eauto using building_allowed, target_had_room. }
    clear P. pose proof S as [columns K M].
    destruct T as [above c h l up down r stock waste | c h piles stock waste | c h piles stock waste R G];
      cbn in columns, K.
    - apply Forall2_app_inv_r in columns as (dl & dr & L & R & E). inversion R as [|d ? dr' ? H R']; subst.
      apply lifting_from_column in H as [H | (under & -> & H%settled_holds)].
      + assert (W : stands_for game first v (Layout h (l ++ uncovered up down :: r) stock waste))
          by (split; try easy; rewrite E; apply Forall2_app; auto).
        destruct X as [[[n ->] _] | (-> & -> & G)]; [exists v; auto|].
        eapply (built_card_followed c up down _ _ _ D S); eauto. apply in_elt.
      + pose proof (in_turnings game c under dl dr') as I. rewrite <- E in I.
        apply turning_listed, incl_cons_inv in I as [I [J _]%incl_cons_inv].
        destruct X as [[[n ->] A] | (-> & -> & G)];
          [apply (by_candidate _ _ _ I A) | apply (by_candidate _ _ _ J); [eapply next_and_bare_allowed; eauto; [apply in_elt | easy]|]];
          apply laid; split; try easy; apply Forall2_app; auto.
    - apply taking_holds in M as [[U M] | (a & marks & [I [J _]%incl_cons_inv]%taking_listed%incl_cons_inv & M)].
      + eapply by_shift;
          [|apply (laid (KlondikeView (dealt_cards v) (kept_home v) (marked game 0 0 (talon_marks v)))); now split].
        destruct v as [dealt home marks], X as [[[n ->] _] | (-> & _ & G)]; [now left|]. cbn in K.
        destruct K as [-> | ->]; [now left | right].
        apply (in_map (fun c => sent_home c _)), filter_In. now rewrite Nat.eqb_eq.
      + destruct X as [[[n ->] A] | (-> & _ & G)];
          [apply (by_candidate _ _ _ I A) | apply (by_candidate _ _ _ J); [eapply next_allowed; eauto|]]; now apply laid.
    - destruct X as [[[n ->] A] | [-> _]]; [|easy]. destruct K as [K | K].
      + exists v. split; [now left|]. apply laid. split; auto.
      + destruct (top_of_foundation _ _ G) as [E F].
        apply (by_candidate (to_be_built c) (KlondikeView (dealt_cards v) (Some h) (talon_marks v)));
          [| easy | apply laid; split; auto].
        apply (foundation_listed _ (suit_of c) _ K), in_or_app. right. rewrite R, E, F. destruct c. now left.
  Qed.

  Theorem step_followed p after : step game p after -> one_deck [] p -> stands_for game first v p -> is_followed after.
  Proof.
    intros [] D S; [exists v; destruct S; split; [now left | split; auto using draw_holds, redeal_holds].. | eauto using move_followed].
  Qed.
End Following.
