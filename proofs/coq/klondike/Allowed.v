(** When a view stands for a position, and that it then allows whatever the position has room for. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules Solution Deck Klondike Replay Counting Pass Talon Views.
Import ListNotations.
Unset Lia Cache.

Definition not_home (p : layout) : list card := in_piles (piles p) ++ talon p.

(** Each card is home, or else once among those in [hand] and those in play. *)
Definition one_deck (hand : list card) (p : layout) : Prop :=
  forall n s, tally n s hand + tally n s (not_home p) + Nat.b2n (n <=? cards_home (homes p) s) = Nat.b2n (n <=? 13).

Record stands_for (game : variant) (first : list card) (v : klondike_view) (p : layout) : Prop := {
  dealt_holds : Forall2 (has_dealt game) (dealt_cards v) (piles p);
  home_holds : kept_home v = None \/ kept_home v = Some (homes p);
  talon_holds : marks_hold game first (talon_marks v) p
}.

(** * The table *)

Lemma row_of_noting k m t' : forall n s t,
  pick (row_of (noting k m t' t) n) s = if (n =? m) && same_suit s t' then k else pick (row_of t n) s.
Proof.
  unfold row_of. induction m as [|m IH]; intros [|n] s [|row t]; cbn [noting hd tl nth Nat.eqb andb];
    rewrite ?IH, ?pick_replacing;
    try easy; now destruct n.
Qed.

Lemma row_of_noting_all k cards t n s :
  pick (row_of (noting_all k cards t) n) s = if tally n s cards then pick (row_of t n) s else k n s.
Proof.
  induction cards as [|[r t'] cards IH]; [easy|]. cbn [noting_all fold_right tally]. rewrite row_of_noting. unfold once.
  cbn [rank_of suit_of].
  destruct (_ && _) eqn:E; [|easy]. now apply andb_prop in E as [->%Nat.eqb_eq ->%same_suit_exact].
Qed.

Lemma row_of_table first v n s : pick (row_of (table_of first v) n) s =
  if tally n s (showing (dealt_cards v)) then
    if tally n s (hidden (dealt_cards v) ++ those is_left (talon_marks v) first) then
      if tally n s (those is_untracked (talon_marks v) first) then
        if n <=? 13 then if_gone (kept_home v) n s else Known Hidden
      else if_untracked (kept_home v) n s
    else Known Hidden
  else Known Showing.
Proof.
  destruct v as [dealt home marks]. cbn [table_of dealt_cards talon_marks kept_home]. rewrite !row_of_noting_all.
  do 3 (destruct (tally _ _ _); [|easy]). do 14 (destruct n as [|n]; [apply pick_each|]). now destruct n, s.
Qed.

Section Allowed.
  Variables (game : variant) (first : list card) (v : klondike_view) (p : layout).
  Hypotheses (whole : one_deck [] p) (holds : stands_for game first v p).

  (** In a column, and not among the dealt cards. *)
  Definition is_built (n : nat) (s : suit) : Prop :=
    tally n s (showing (dealt_cards v)) + tally n s (hidden (dealt_cards v)) < tally n s (in_piles (piles p)).

  Section WithBuilt.
    Variable built : list card.
    Hypothesis parts : forall n s,
      tally n s (in_piles (piles p)) = tally n s built + tally n s (showing (dealt_cards v)) + tally n s (hidden (dealt_cards v)).

    Definition real (n : nat) : four whereabouts := each (fun s =>
      if n <=? cards_home (homes p) s then AtHome else
      if tally n s built then if tally n s (showing (dealt_cards v)) then Hidden else Showing else Built).

    Lemma one_place n s :
      tally n s built + tally n s (showing (dealt_cards v)) + tally n s (hidden (dealt_cards v)) + tally n s (talon p)
      + Nat.b2n (n <=? cards_home (homes p) s) = Nat.b2n (n <=? 13).
    Proof. rewrite <- (whole n s). unfold not_home. tallies. now rewrite parts. Qed.

    Lemma real_agrees n s : agrees (pick (row_of (table_of first v) n) s) (pick (real n) s).
    Proof.
      pose proof (one_place n s) as O. pose proof (traces_tally _ _ _ _ _ n s (talon_holds _ _ _ _ holds)) as T.
      rewrite row_of_table. unfold real. rewrite pick_each.
      destruct (home_holds _ _ _ _ holds) as [-> | ->]; cbn [if_gone if_untracked];
        destruct (tally n s (hidden _ ++ _)) eqn:H; rewrite tally_app in H;
        destruct (n <=? 13), (n <=? cards_home _ s), (tally n s built), (tally n s (showing (dealt_cards v)));
          cbn [Nat.b2n] in O;
        try (exfalso; lia); destruct (tally n s (those is_untracked _ _)); cbn; auto; try easy; exfalso; lia.
    Qed.

    Lemma real_counts n s :
      as_built (pick (real n) s) = tally n s built /\
        as_up (pick (real n) s) = tally n s (built ++ showing (dealt_cards v)).
    Proof.
      pose proof (one_place n s) as O. unfold real. rewrite pick_each, tally_app.
      destruct (n <=? 13), (n <=? cards_home _ s), (tally n s built), (tally n s (showing (dealt_cards v)));
        cbn in O |- *; lia.
    Qed.

    Lemma really_built n s : is_built n s -> pick (real n) s = Built.
    Proof.
      unfold is_built. rewrite parts, <- (proj1 (real_counts n s)). destruct (pick (real n) s); cbn; easy || lia.
    Qed.

    Lemma real_home n s : pick (real n) s = AtHome <-> n <= cards_home (homes p) s.
    Proof.
      unfold real. rewrite pick_each, <- Nat.leb_le.
      now destruct (_ <=? _), (tally n s built), (tally n s (showing (dealt_cards v))).
    Qed.
  End WithBuilt.

  Lemma demand_allowed n home (extra : option card) next : n <= 13 ->
    (forall s, home = Some s -> n <= cards_home (homes p) s) ->
    (forall c, extra = Some c -> value (rank_of c) = n /\ has_room game (piles p) c) ->
    (forall s, next = Some s -> is_built (1 + n) s) ->
    allows game (table_of first v) v (Demand n home (option_map suit_of extra) next) = true.
  Proof.
    intros N H X B. destruct (columns_supported _ _ _ (dealt_holds _ _ _ _ holds)) as (built & parts & plain & room).
    set (d := Demand _ _ _ _).
    assert (S : suffices game (really_lacking game (real built) d) (spare_columns (dealt_cards v))).
    { assert (U : forall m, face_ups (real built m) = each (fun s => as_up (pick (real built m) s))) by easy.
      destruct extra as [c|];
        [destruct (X c eq_refl) as [V R%room]; apply (suffices_less _ _ _ _ R) | apply (suffices_less _ _ _ _ plain)];
        intros m; unfold really_lacking; rewrite U; apply lack_grows; intros s;
        try (now rewrite (proj2 (real_counts _ parts _ _))); unfold needing, extra_at;
          rewrite (proj1 (real_counts _ parts _ _)); cbn.
      - unfold once. rewrite V. now destruct (m =? n).
      - now destruct (m =? n). }
    apply (pass_finds _ _ (real built)); try apply S; try easy.
    - intros m s. now apply real_agrees.
    - intros m s. rewrite !real_home. lia.
    - destruct home as [s|]; [|easy]. cbn [d meets home_in of_value]. now rewrite (proj2 (real_home _ _ _) (H s eq_refl)).
    - intros s E%B. now apply really_built.
  Qed.

  Lemma building_allowed c : has_room game (piles p) c -> allows game (table_of first v) v (to_be_built c) = true.
  Proof. intros R. apply (demand_allowed _ None (Some c)); [apply value_range | easy | now intros ? [= <-] | easy]. Qed.

  Lemma next_allowed c : goes_home (homes p) c -> allows game (table_of first v) v (to_be_next c) = true.
  Proof.
    unfold goes_home. intros G. pose proof (value_range (rank_of c)).
    apply (demand_allowed _ _ None); [lia | intros ? [= <-]; lia | easy..].
  Qed.

  Lemma next_and_bare_allowed (built : bool) c up down : goes_home (homes p) c -> In (Pile (c :: up) down) (piles p) ->
    (built = true -> is_built (value (rank_of c)) (suit_of c)) ->
    allows game (table_of first v) v (to_be_next_and_bare game built c) = true.
  Proof.
    unfold goes_home, to_be_next_and_bare. intros G I B. pose proof (value_range (rank_of c)).
    set (child := option_map (fun r => Card r (child_suit game (suit_of c))) (ranked (value (rank_of c) - 1))).
    replace (match rank_of c with Ace => None | _ => _ end) with (option_map suit_of child) by now destruct c as [[] ?].
    apply demand_allowed; [lia | intros ? [= <-]; lia | |].
    - subst child. destruct (ranked _) as [r|] eqn:E; intros ? [= <-]. apply ranked_exact in E.
      split; [easy|]. apply Exists_exists. eexists. split; [exact I|]. split; [cbn; lia|].
      unfold child_suit. cbn. now destruct (builds game), (suit_of c).
    - destruct built; intros ? [= <-]. replace (1 + _) with (value (rank_of c)) by lia. auto.
  Qed.

  Lemma built_is_possible n s : is_built n s -> may_be_built (pick (row_of (table_of first v) n) s) = true.
  Proof.
    intros B. destruct (columns_supported _ _ _ (dealt_holds _ _ _ _ holds)) as (built & parts & _).
    generalize (real_agrees _ parts n s). rewrite (really_built _ parts _ _ B).
    now destruct (pick (row_of _ _) s) as [[] | | |].
  Qed.
End Allowed.
