(** The solution checker, and the list of a position's successors that tests hold against the spec's. *)

From Coq Require Import Arith Bool List.
From Surecell Require Import Rules.
Import ListNotations.

(** Columns and cells are counted from 1, as in a solution file. *)
Inductive place := Column (number : nat) | Cell (number : nat) | Home.

(** What comes before item [number] of a row, that item, and what comes after. *)
Fixpoint split_at {A} (number : nat) (row : list A) {struct row} : option (list A * A * list A) :=
  match row, number with
  | x :: r, 1 => Some ([], x, r)
  | y :: rest, S n => match split_at n rest with Some (l, x, r) => Some (y :: l, x, r) | None => None end
  | _, _ => None
  end.

Definition fitsb (c : card) (column : list card) : bool :=
  match column with
  | [] => true
  | parent :: _ =>
      (value (rank_of parent) =? 1 + value (rank_of c))
      && negb (eqb (is_red (suit_of c)) (is_red (suit_of parent)))
  end.

Definition take_from (source : place) (p : position) : option (card * position) :=
  let (h, cells, columns) := p in
  match source with
  | Home => None
  | Cell n =>
      match split_at n cells with
      | Some (l, Some c, r) => Some (c, Position h (l ++ None :: r) columns)
      | _ => None
      end
  | Column n =>
      match split_at n columns with
      | Some (l, c :: column, r) => Some (c, Position h cells (l ++ column :: r))
      | _ => None
      end
  end.

Definition put_on (target : place) (c : card) (p : position) : option position :=
  let (h, cells, columns) := p in
  match target with
  | Home =>
      if value (rank_of c) =? 1 + cards_home h (suit_of c)
      then Some (Position (with_card_home h (suit_of c)) cells columns) else None
  | Cell n =>
      match split_at n cells with
      | Some (l, None, r) => Some (Position h (l ++ Some c :: r) columns)
      | _ => None
      end
  | Column n =>
      match split_at n columns with
      | Some (l, column, r) =>
          if fitsb c column then Some (Position h cells (l ++ (c :: column) :: r)) else None
      | None => None
      end
  end.

Definition play (p : position) (m : place * place) : option position :=
  match take_from (fst m) p with Some (c, between) => put_on (snd m) c between | None => None end.

Definition all_home (h : foundations) : bool :=
  (clubs h =? 13) && (diamonds h =? 13) && (hearts h =? 13) && (spades h =? 13).

Fixpoint check_solution (p : position) (moves : list (place * place)) : bool :=
  match moves with
  | [] => all_home (home p)
  | m :: rest => match play p m with Some after => check_solution after rest | None => false end
  end.

Definition places (p : position) : list place :=
  Home :: map Cell (seq 1 (length (cells p))) ++ map Column (seq 1 (length (columns p))).

Definition successors (p : position) : list position :=
  flat_map (fun m => match play p m with Some after => [after] | None => [] end)
           (list_prod (places p) (places p)).

(** * The checker is sound *)

Lemma split_at_sound {A} (row : list A) : forall n l x r, split_at n row = Some (l, x, r) -> row = l ++ x :: r.
Proof.
  induction row as [|y row IH]; intros [|[|n]] l x r H; try discriminate.
  - now inversion H.
  - cbn [split_at] in H. destruct (split_at (S n) row) as [[[l' x'] r']|] eqn:E; inversion H; subst.
    now rewrite (IH _ _ _ _ E).
Qed.

Lemma fitsb_exact c column : fitsb c column = true <-> fits c column.
Proof.
  destruct column; [easy|]. unfold fitsb, fits, builds_on.
  now rewrite andb_true_iff, Nat.eqb_eq, negb_true_iff, eqb_false_iff.
Qed.

Lemma take_from_sound source p c between : take_from source p = Some (c, between) -> take c p between.
Proof.
  destruct p, source; cbn [take_from]; try discriminate;
    destruct (split_at _ _) as [[[l []] r]|] eqn:E; intros H; inversion H; subst;
    rewrite (split_at_sound _ _ _ _ _ E); constructor.
Qed.

Lemma put_on_sound target c p after : put_on target c p = Some after -> put c p after.
Proof.
  destruct p, target; cbn [put_on]; intros H.
  - destruct (split_at _ _) as [[[l column] r]|] eqn:E; [|discriminate].
    destruct (fitsb c column) eqn:F; inversion H. rewrite (split_at_sound _ _ _ _ _ E).
    now apply to_column, fitsb_exact.
  - destruct (split_at _ _) as [[[l []] r]|] eqn:E; inversion H.
    rewrite (split_at_sound _ _ _ _ _ E). constructor.
  - destruct (_ =? _) eqn:E; inversion H. now apply to_home, Nat.eqb_eq.
Qed.

Lemma play_sound p m after : play p m = Some after -> move p after.
Proof.
  unfold play. destruct (take_from _ _) as [[c between]|] eqn:E; [|discriminate].
  exists c, between. eauto using take_from_sound, put_on_sound.
Qed.

Theorem check_solution_sound start moves : check_solution start moves = true -> winnable start.
Proof.
  revert start. induction moves as [|m rest IH]; intros p H; cbn [check_solution] in H.
  - apply already_won. unfold is_won, all_home in *. rewrite !andb_true_iff, !Nat.eqb_eq in H.
    destruct (home p); cbn in H. intuition congruence.
  - destruct (play p m) eqn:E; [|discriminate]. eauto using by_move, play_sound.
Qed.

(** * The successors are exactly what [move] allows, so a test of them is a test of Rules.v *)

Lemma split_at_complete {A} (l r : list A) x : split_at (S (length l)) (l ++ x :: r) = Some (l, x, r).
Proof. induction l as [|y l IH]; [easy|]. cbn [length app split_at]. now rewrite IH. Qed.

Lemma numbered {A} (kind : nat -> place) (l r : list A) x :
  In (kind (S (length l))) (map kind (seq 1 (length (l ++ x :: r)))).
Proof. apply in_map, in_seq. rewrite app_length. cbn. rewrite Nat.add_succ_r. auto with arith. Qed.

Lemma take_from_complete c p between : take c p between ->
  places between = places p /\ exists source, In source (places p) /\ take_from source p = Some (c, between).
Proof.
  intros []; (split; [unfold places; cbn [Rules.cells Rules.columns]; now rewrite !app_length|]);
    [exists (Cell (S (length l))) | exists (Column (S (length l)))];
    cbn [take_from]; rewrite split_at_complete; (split; [|easy]); right; apply in_or_app;
    [left | right]; apply numbered.
Qed.

Lemma put_on_complete c p after : put c p after ->
  exists target, In target (places p) /\ put_on target c p = Some after.
Proof.
  intros [h cells columns H | h l r columns | h cells l column r H].
  - exists Home. cbn [put_on]. rewrite H, Nat.eqb_refl. split; [now left | easy].
  - exists (Cell (S (length l))). cbn [put_on]. rewrite split_at_complete. split; [|easy].
    right. apply in_or_app. left. apply numbered.
  - exists (Column (S (length l))). cbn [put_on]. apply fitsb_exact in H. rewrite split_at_complete, H.
    split; [|easy]. right. apply in_or_app. right. apply numbered.
Qed.

Theorem successors_exact p after : In after (successors p) <-> move p after.
Proof.
  unfold successors. rewrite in_flat_map. split.
  - intros (m & _ & H). destruct (play p m) eqn:E; [|easy]. destruct H as [<- | []]. eauto using play_sound.
  - intros (c & between & T & P).
    apply take_from_complete in T as (same & source & S & T). apply put_on_complete in P as (target & D & P).
    exists (source, target). rewrite same in D. split; [now apply in_prod|].
    unfold play. cbn [fst snd]. rewrite T, P. now left.
Qed.
