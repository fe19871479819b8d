(** The checker of certificates that no win is shorter, as in spec/shortest.py, and its soundness theorem. *)

From Coq Require Import Arith Bool Lia List Permutation.
From Surecell Require Import Rules Solution Deck Matching Blind Simulation Members Certificate Bound.
Import ListNotations.
Unset Lia Cache.

(** No class is blind here, so it does not matter what becomes of a suitless card. *)
Definition card_of (f : face) : card := Card (face_rank f) (hd Clubs (possible_suits f)).

Definition position_of (v : view) : position :=
  Position (view_home v) (map (option_map card_of) (view_cells v)) (map (map card_of) (view_columns v)).

Definition is_too_far (at_least : nat) (v : view) (cost : nat) : bool := at_least <=? cost + moves_needed (position_of v).

Definition is_accounted_for (at_least : nat) (set : members) (cost : nat) (v : view) : bool :=
  if match cost_of (in_order v) set with Some listed => listed <=? cost | None => false end
  then true else is_too_far at_least v cost.

Definition holds_at (game : rules) (forced : forcing) (at_least : nat) (set : members) (v : view) (cost : nat) : bool :=
  implb (all_home (view_home v)) (at_least <=? cost)
  && existsb (forallb (is_accounted_for at_least set (1 + cost))) (choices game no_classes forced v).

(** The start costs nothing, no member is won too cheaply, and from each member all of some choice leads to
    members that cost at most one more, or to positions that are too far from a win. *)
Definition check_length (game : rules) (start : position) (forced : forcing) (at_least : nat) (set : members) : bool :=
  has_whole_deck start && negb (is_unlimited game)
  && match cost_of (in_order (view_of start)) set with Some 0 => true | _ => false end
  && every (holds_at game forced at_least set) set.

Lemma covered_exactly v p : covers no_classes v p ->
  home (position_of v) = home p /\ Permutation (columns p) (columns (position_of v)).
Proof.
  intros [h cells columns cells' columns' _ (same & P & F)]. split; [easy|]. cbn. rewrite P. clear P.
  induction F as [|? ? ? ? F _ IH]; [easy|]. cbn. apply Permutation_cons; [|easy].
  induction F as [|[r s] ? ? ? [-> | [_ [=]]] _ IH']; [easy|]. cbn. f_equal; [now destruct s | easy].
Qed.

Lemma costs_bound_wins game forced at_least set : sequence_move game = Limited ->
  every (holds_at game forced at_least set) set = true ->
  forall n p v cost, wins_in game n p -> proper p -> covers no_classes v p -> cost_of v set = Some cost -> at_least <= cost + n.
Proof.
  intros limited closed n. induction n as [n IH] using lt_wf_ind. intros p v cost W R C E.
  destruct (andb_prop _ _ (every_member _ _ _ _ closed E)) as [dear (choice & I & stays)%existsb_exists].
  rewrite forallb_forall in stays. assert (allowed : may_be_blind game no_classes) by easy.
  destruct (every_choice_is_nearer _ _ allowed _ _ _ _ _ C R W I)
    as [won | (w & [<- | J%stays] & fewer & after & L & W' & R' & C')].
  - rewrite won in dear. apply Nat.leb_le in dear. lia.
  - specialize (IH _ L _ _ _ W' R' C' E). lia.
  - unfold is_accounted_for in J. destruct (match cost_of (in_order w) set with Some _ => _ | None => _ end) eqn:F.
    + destruct (cost_of (in_order w) set) eqn:G; [|easy]. apply Nat.leb_le in F.
      specialize (IH _ L _ _ _ W' R' (in_order_covers _ _ _ C') G). lia.
    + apply Nat.leb_le in J. destruct (covered_exactly _ _ C') as [H P].
      pose proof (moves_needed_sound _ _ _ limited R' H P _ W'). lia.
Qed.

Theorem check_length_sound game start forced at_least set :
  check_length game start forced at_least set = true -> takes_at_least game at_least start.
Proof.
  intros [[[whole limited]%andb_prop free]%andb_prop closed]%andb_prop n W.
  destruct (cost_of _ set) as [[|]|] eqn:E; try easy.
  apply (costs_bound_wins game forced at_least set) with (n := n) (p := start) in E;
    auto using whole_deck_proper, in_order_covers, view_of_covers.
  unfold is_unlimited in limited. now destruct (sequence_move game).
Qed.

Theorem check_shortest_sound game start moves forced set :
  check_solution game start moves && check_length game start forced (length moves) set = true ->
  takes_exactly game (length moves) start.
Proof. intros [W L]%andb_prop. split; eauto using check_solution_counts, check_length_sound. Qed.
