(** Two rows whose items correspond one to one, in any order. *)

From Coq Require Import List Permutation.
Import ListNotations.

(** Each item of a row, with the other items. *)
Fixpoint picks {A} (row : list A) : list (A * list A) :=
  match row with
  | [] => []
  | x :: rest => (x, rest) :: map (fun '(y, others) => (y, x :: others)) (picks rest)
  end.

Lemma picks_complete {A} (l r : list A) x : In (x, l ++ r) (picks (l ++ x :: r)).
Proof. induction l; [now left|]. right. apply in_map_iff. now exists (x, l ++ r). Qed.

Lemma picks_sound {A} (row : list A) : forall x others, In (x, others) (picks row) -> Permutation row (x :: others).
Proof.
  induction row as [|y row IH]; [easy|]. intros x others [[= <- <-] | H]; [easy|].
  apply in_map_iff in H as ([] & [= <- <-] & H%IH). now rewrite H, perm_swap.
Qed.

(** Two places in one row hold the same, or else each is among the other's others. *)
Lemma two_places {A} (l r l' r' : list A) x y : l ++ x :: r = l' ++ y :: r' ->
  x = y \/ exists rest, Permutation (l ++ r) (y :: rest) /\ Permutation (l' ++ r') (x :: rest).
Proof.
  intros E. pose proof (in_elt y l' r') as H. rewrite <- E in H.
  apply in_elt_inv in H as [H | H]; [auto|]. apply in_split in H as (a & b & H).
  assert (P : Permutation (l ++ r) (y :: a ++ b)) by now rewrite H, <- Permutation_middle.
  right. exists (a ++ b). split; [easy|]. apply Permutation_cons_inv with y.
  now rewrite Permutation_middle, <- E, <- Permutation_middle, P, perm_swap.
Qed.

Section Matching.
  Context {A B : Type} (R : A -> B -> Prop).

  Definition matching (xs : list A) (ys : list B) : Prop := exists zs, Permutation ys zs /\ Forall2 R xs zs.

  Lemma matching_left xs xs' ys : Permutation xs xs' -> matching xs ys -> matching xs' ys.
  Proof.
    intros P (zs & Q & F). destruct (Permutation_Forall2 P F) as (zs' & Q' & F').
    exists zs'. eauto using Permutation_trans.
  Qed.

  Lemma matching_right xs ys ys' : Permutation ys' ys -> matching xs ys -> matching xs ys'.
  Proof. intros P (zs & Q & F). exists zs. eauto using Permutation_trans. Qed.

  Lemma matching_add x y l r ys : R x y -> matching (l ++ r) ys -> matching (l ++ x :: r) (y :: ys).
  Proof.
    intros H (zs & Q & F). eapply matching_left; [apply Permutation_middle|]. exists (y :: zs). auto.
  Qed.

  Lemma matching_pick x l r ys : matching (l ++ x :: r) ys ->
    exists y others, In (y, others) (picks ys) /\ R x y /\ matching (l ++ r) others.
  Proof.
    intros M. apply matching_left with (xs' := x :: l ++ r) in M; [|now rewrite Permutation_middle].
    destruct M as (zs & Q & F). inversion F as [|? y ? rest H F']; subst.
    destruct (Permutation_vs_cons_inv Q) as (a & b & ->).
    exists y, (a ++ b). repeat split; [apply picks_complete | easy |].
    exists rest. split; [|easy]. symmetry. eapply Permutation_cons_app_inv. symmetry. exact Q.
  Qed.

  Lemma matching_picked xs ys y others : matching xs ys -> In (y, others) (picks ys) ->
    exists l x r, xs = l ++ x :: r /\ R x y /\ matching (l ++ r) others.
  Proof.
    intros (zs & Q & F) I%picks_sound. rewrite I in Q. symmetry in Q.
    destruct (Permutation_vs_cons_inv Q) as (a & b & ->).
    apply Forall2_app_inv_r in F as (l & tail & L & F & ->). inversion F as [|x ? r]; subst.
    exists l, x, r. repeat split; [easy|]. exists (a ++ b). split; [|now apply Forall2_app].
    eapply Permutation_cons_app_inv. symmetry. exact Q.
  Qed.

  (** An item that is taken out and put into an equal gap only changes the order. *)
  Lemma matching_reorder x gap l r l' r' ys :
    l ++ gap :: r = l' ++ gap :: r' -> matching (l ++ x :: r) ys -> matching (l' ++ x :: r') ys.
  Proof.
    intros E. apply matching_left, Permutation_elt, Permutation_app_inv with gap. now rewrite E.
  Qed.

  Lemma Forall2_partner xs ys y : Forall2 R xs ys -> In y ys -> exists x, In x xs /\ R x y.
  Proof. induction 1; cbn; [easy|]. intros [<- | I]; [eauto|]. destruct IHForall2 as (? & ? & ?); eauto. Qed.

  Lemma matching_partner xs ys y : matching xs ys -> In y ys -> exists x, In x xs /\ R x y.
  Proof. intros (zs & Q & F) I. eauto using Forall2_partner, Permutation_in. Qed.

  Lemma Forall2_map (f : A -> B) xs : (forall x, R x (f x)) -> Forall2 R xs (map f xs).
  Proof. induction xs; cbn; auto. Qed.

  Lemma matching_map (f : A -> B) xs : (forall x, R x (f x)) -> matching xs (map f xs).
  Proof. exists (map f xs). auto using Forall2_map. Qed.
End Matching.
