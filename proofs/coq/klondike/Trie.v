(** A set of views that can be asked for a member that covers a view.

    A view's key is a row of marks, and a member covers it only if each mark of the member's key covers the view's.
    Nothing is proved of keys: what is found is tested with [view_covers], so a wrong key could only make the checker
    refuse. *)

From Coq Require Import Arith Bool List NArith.
From Surecell Require Import Rules Talon Views.
Import ListNotations.
Local Open Scope lazy_bool_scope.

(** The last binary digits of [n], as two marks of which neither covers the other. *)
Fixpoint digits (count n : nat) (rest : list tracking) : list tracking :=
  match count with
  | 0 => rest
  | S count => (if Nat.even n then Taken else InReach) :: digits count (Nat.div2 n) rest
  end.

Definition key_of (v : klondike_view) : list tracking :=
  let (dealt, home, marks) := v in
  fold_right (fun column => digits 3 (length column))
    (marks ++ match home with
              | Some h => fold_right (fun s => digits 4 (cards_home h s)) [] suits
              | None => repeat NotTracked 16
              end)
    dealt.

Inductive trie := NoView | OneView (v : klondike_view) | Fork (not_tracked taken passed_over in_reach : trie).

Definition within (m : tracking) (change : trie -> trie) (a b c d : trie) : trie :=
  match m with
  | NotTracked => Fork (change a) b c d
  | Taken => Fork a (change b) c d
  | PassedOver => Fork a b (change c) d
  | InReach => Fork a b c (change d)
  end.

(** Two views, under what is left of their keys. *)
Fixpoint parted (v w : klondike_view) (key other : list tracking) : trie :=
  match key, other with
  | m :: key, m' :: other =>
      match within m' (fun _ => OneView w) NoView NoView NoView NoView with
      | Fork a b c d => within m (fun t => match t with NoView => OneView v | _ => parted v w key other end) a b c d
      | t => t
      end
  | _, _ => OneView w
  end.

Fixpoint inserted (v : klondike_view) (key : list tracking) (depth : nat) (set : trie) : trie :=
  match set, key with
  | NoView, _ => OneView v
  | OneView w, _ => parted v w key (skipn depth (key_of w))
  | Fork a b c d, m :: key => within m (inserted v key (1 + depth)) a b c d
  | Fork _ _ _ _, [] => set
  end.

Definition with_view (set : trie) (v : klondike_view) : trie := inserted v (key_of v) 0 set.

Fixpoint finds (v : klondike_view) (key : list tracking) (set : trie) {struct set} : bool :=
  match set, key with
  | OneView member, _ => view_covers member v
  | Fork a b c d, m :: key =>
      finds v key a
      ||| match m with
          | NotTracked => false
          | Taken => finds v key b
          | PassedOver => finds v key c ||| finds v key d
          | InReach => finds v key d
          end
  | _, _ => false
  end.

Definition is_covered (set : trie) (v : klondike_view) : bool := finds v (key_of v) set.

Fixpoint every_view (test : klondike_view -> bool) (set : trie) : bool :=
  match set with
  | NoView => true
  | OneView v => test v
  | Fork a b c d => every_view test a &&& every_view test b &&& every_view test c &&& every_view test d
  end.

Fixpoint count_views (before : N) (set : trie) : N :=
  match set with
  | NoView => before
  | OneView _ => N.succ before
  | Fork a b c d => count_views (count_views (count_views (count_views before a) b) c) d
  end.

Lemma finds_a_member test v set : every_view test set = true ->
  forall key, finds v key set = true -> exists member, test member = true /\ view_covers member v = true.
Proof.
  induction set as [| | a A b B c C d D]; cbn [every_view]; [easy | eauto|].
  intros [[[Ea Eb]%andb_prop Ec]%andb_prop Ed]%andb_prop [|m key]; [easy|]. cbn [finds].
  specialize (A Ea key). specialize (B Eb key). specialize (C Ec key). specialize (D Ed key).
  intros [F | F]%orb_prop; [auto|]. destruct m; [easy | | apply orb_prop in F as [] |]; auto.
Qed.
