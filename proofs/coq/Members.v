(** A set of views, each with its cells and columns in order, and with a cost.

    Soundness needs two facts alone: putting in order only reorders, and what is found in a set is
    there. A wrong order or a badly built tree could only make the checker refuse. *)

From Coq Require Import Arith Bool List NArith Permutation.
From Surecell Require Import Rules Blind.
Import ListNotations.

(** * Comparing *)

Local Notation "first 'and_then' second" := (match first with Eq => second | Lt => Lt | Gt => Gt end)
  (at level 60, right associativity, only parsing).

(** The checker spends most of its time comparing ranks and marks, so both are unfolded into tables. *)
Definition by_rank {A} (f : rank -> A) (r : rank) : A :=
  match r with
  | Ace => f Ace | Two => f Two | Three => f Three | Four => f Four | Five => f Five | Six => f Six
  | Seven => f Seven | Eight => f Eight | Nine => f Nine | Ten => f Ten | Jack => f Jack
  | Queen => f Queen | King => f King
  end.

Definition with_mark_number {A} (m : mark) (f : nat -> A) : A :=
  match m with Club => f 0 | Diamond => f 1 | Heart => f 2 | Spade => f 3 | SomeBlack => f 4 | SomeRed => f 5 end.

Definition compare_ranks : rank -> rank -> comparison :=
  Eval cbv in fun a b => by_rank (fun a => by_rank (fun b => value a ?= value b) b) a.
Definition compare_marks : mark -> mark -> comparison :=
  Eval cbv in fun a b => with_mark_number a (fun a => with_mark_number b (fun b => a ?= b)).

Definition compare_faces (a b : face) : comparison :=
  let (r, m) := a in let (r', m') := b in compare_ranks r r' and_then compare_marks m m'.

Definition compare_cells (a b : option face) : comparison :=
  match a, b with
  | None, None => Eq | None, _ => Lt | _, None => Gt
  | Some f, Some g => compare_faces f g
  end.

Definition compare_rows {A} (compare : A -> A -> comparison) : list A -> list A -> comparison :=
  fix go a b :=
    match a, b with
    | [], [] => Eq | [], _ => Lt | _, [] => Gt
    | x :: a, y :: b => compare x y and_then go a b
    end.

Definition compare_columns : list face -> list face -> comparison := compare_rows compare_faces.

Definition compare_homes (a b : foundations) : comparison :=
  let (c, d, h, s) := a in let (c', d', h', s') := b in
  Nat.compare c c' and_then Nat.compare d d' and_then Nat.compare h h' and_then Nat.compare s s'.

Definition compare_views (a b : view) : comparison :=
  let (h, cells, columns) := a in let (h', cells', columns') := b in
  compare_rows compare_cells cells cells' and_then compare_rows compare_columns columns columns'
  and_then compare_homes h h'.

Definition tells_apart {A} (compare : A -> A -> comparison) : Prop := forall a b, compare a b = Eq -> a = b.

Lemma both_equal a b : (a and_then b) = Eq -> a = Eq /\ b = Eq.
Proof. now destruct a. Qed.

Lemma faces_apart : tells_apart compare_faces.
Proof.
  intros [r m] [r' m'] [R M]%both_equal. f_equal; [now destruct r, r' | now destruct m, m'].
Qed.

Lemma cells_apart : tells_apart compare_cells.
Proof. intros [] [] H; try easy. f_equal. now apply faces_apart. Qed.

Lemma rows_apart {A} (compare : A -> A -> comparison) : tells_apart compare -> tells_apart (compare_rows compare).
Proof. intros T a. induction a; intros [] H; try easy. apply both_equal in H as []. f_equal; auto. Qed.

Lemma views_apart : tells_apart compare_views.
Proof.
  intros [[] ? ?] [[] ? ?] (C & (K & (? & (? & (? & ?)%both_equal)%both_equal)%both_equal)%both_equal)%both_equal.
  apply (rows_apart _ cells_apart) in C. apply (rows_apart _ (rows_apart _ faces_apart)) in K.
  repeat f_equal; auto using Nat.compare_eq.
Qed.

(** * Putting in order. A move leaves a row nearly sorted, which suits sorting by insertion. *)

Fixpoint insert {A} (compare : A -> A -> comparison) (x : A) (row : list A) : list A :=
  match row with
  | [] => [x]
  | y :: rest => match compare x y with Gt => y :: insert compare x rest | _ => x :: row end
  end.

Definition sort {A} (compare : A -> A -> comparison) : list A -> list A := fold_right (insert compare) [].

Definition in_order (v : view) : view :=
  let (h, cells, columns) := v in View h (sort compare_cells cells) (sort compare_columns columns).

Lemma insert_reorders {A} compare (x : A) row : Permutation (insert compare x row) (x :: row).
Proof. induction row as [|y row IH]; cbn; [easy|]. destruct (compare x y); try easy. now rewrite IH, perm_swap. Qed.

Lemma sort_reorders {A} compare (row : list A) : Permutation (sort compare row) row.
Proof. induction row; cbn; [easy|]. rewrite insert_reorders. auto. Qed.

(** * Sets, as red-black trees. Only a certificate about length reads the costs. *)

Definition member : Type := view * nat.

Inductive members := Leaf | Node (red : bool) (smaller : members) (m : member) (larger : members).

Fixpoint cost_of (v : view) (set : members) : option nat :=
  match set with
  | Leaf => None
  | Node _ l (w, cost) r => match compare_views v w with Eq => Some cost | Lt => cost_of v l | Gt => cost_of v r end
  end.

Definition has (v : view) (set : members) : bool := if cost_of v set then true else false.

Fixpoint every (test : view -> nat -> bool) (set : members) : bool :=
  match set with
  | Leaf => true
  | Node _ l (v, cost) r => if test v cost then if every test l then every test r else false else false
  end.

Lemma every_member test set v cost : every test set = true -> cost_of v set = Some cost -> test v cost = true.
Proof.
  induction set as [|? l L [w cost'] r R]; cbn [every cost_of]; [easy|].
  destruct (test w cost') eqn:T, (every test l); try easy.
  destruct (compare_views v w) eqn:E; auto. rewrite (views_apart _ _ E). congruence.
Qed.

Fixpoint count_from (before : N) (set : members) : N :=
  match set with Leaf => before | Node _ l _ r => count_from (count_from (N.succ before) l) r end.

Definition balance (red : bool) (l : members) (m : member) (r : members) : members :=
  match red, l, m, r with
  | false, Node true (Node true a x b) y c, z, d | false, Node true a x (Node true b y c), z, d
  | false, a, x, Node true (Node true b y c) z d | false, a, x, Node true b y (Node true c z d) =>
      Node true (Node false a x b) y (Node false c z d)
  | _, _, _, _ => Node red l m r
  end.

(** A view that comes twice keeps the lower cost. *)
Fixpoint grow (v : view) (cost : nat) (set : members) : members :=
  match set with
  | Leaf => Node true Leaf (v, cost) Leaf
  | Node red l m r =>
      match compare_views v (fst m) with
      | Eq => if cost <? snd m then Node red l (v, cost) r else set
      | Lt => balance red (grow v cost l) m r
      | Gt => balance red l m (grow v cost r)
      end
  end.

Definition with_member (v : view) (cost : nat) (set : members) : members :=
  match grow v cost set with Node _ l m r => Node false l m r | Leaf => Leaf end.
