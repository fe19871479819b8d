(** The checker of certificates that a game cannot be won, as in spec/safe.py, and its soundness theorem. *)

From Coq Require Import Arith Bool List Permutation.
From Surecell Require Import Rules Solution Deck Matching Blind Simulation Members.
Import ListNotations.

Definition blindness_allowed (game : rules) (blind : classes) : bool :=
  match build game with
  | BySuit => forallb (fun r => negb (blind r true || blind r false)) ranks
  | _ => true
  end.

Definition holds_in (game : rules) (blind : classes) (forced : forcing) (set : members) (v : view) (_ : nat) : bool :=
  negb (all_home (view_home v)) && existsb (forallb (fun w => has (in_order w) set)) (choices game blind forced v).

(** The start is a member, no member is won, and from each member all of some choice leads to members. *)
Definition check_certificate (game : rules) (start : position) (blind : classes) (forced : forcing) (set : members) : bool :=
  has_whole_deck start && blindness_allowed game blind && has (in_order (view_of start)) set
  && every (holds_in game blind forced set) set.

Lemma blindness_allowed_sound game blind : blindness_allowed game blind = true -> may_be_blind game blind.
Proof.
  unfold blindness_allowed. intros H E r red. rewrite E, forallb_forall in H.
  assert (I : In r ranks) by (destruct r; cbn; tauto). apply H, negb_true_iff, orb_false_iff in I. now destruct red.
Qed.

Lemma in_order_covers blind v p : covers blind v p -> covers blind (in_order v) p.
Proof. intros []. constructor; eauto using matching_right, sort_reorders. Qed.

Lemma closed_set_traps game blind forced set : may_be_blind game blind -> every (holds_in game blind forced set) set = true ->
  forall n p v, wins_in game n p -> proper p -> covers blind v p -> has v set = true -> False.
Proof.
  intros allowed closed n. induction n as [n IH] using lt_wf_ind. intros p v W R C member.
  pose proof member as H. unfold has in H. destruct (cost_of v set) as [cost|] eqn:E; [|easy].
  destruct (andb_prop _ _ (every_member _ _ _ _ closed E)) as [not_won (choice & I & stays)%existsb_exists].
  rewrite forallb_forall in stays.
  destruct (every_choice_is_nearer _ _ allowed _ _ _ _ _ C R W I) as [won | (w & [<- | J] & fewer & after & ? & ? & ? & ?)].
  - now rewrite won in not_won.
  - eauto.
  - eauto using in_order_covers.
Qed.

Theorem check_certificate_sound game start blind forced set :
  check_certificate game start blind forced set = true -> ~ winnable_under game start.
Proof.
  intros [[[whole allowed]%andb_prop member]%andb_prop closed]%andb_prop [n W].
  apply (closed_set_traps _ _ _ _ (blindness_allowed_sound _ _ allowed) closed _ _ (in_order (view_of start)) W);
    auto using whole_deck_proper, in_order_covers, view_of_covers.
Qed.
