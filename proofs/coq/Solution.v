(** The solution checker, and the list of a position's successors that tests hold against the spec's. *)

From Coq Require Import Arith Bool Lia List.
From Surecell Require Import Rules.
Import ListNotations.
Unset Lia Cache.

(** Columns and cells are counted from 1, as in a solution file. *)
Inductive place := Column (number : nat) | Cell (number : nat) | Home.

(** The source, the target and the number of cards. *)
Definition written_move : Type := place * place * nat.

(** What comes before item [number] of a row, that item, and what comes after. *)
Fixpoint split_at {A} (number : nat) (row : list A) {struct row} : option (list A * A * list A) :=
  match row, number with
  | x :: r, 1 => Some ([], x, r)
  | y :: rest, S n => match split_at n rest with Some (l, x, r) => Some (y :: l, x, r) | None => None end
  | _, _ => None
  end.

Definition same_suit (a b : suit) : bool :=
  match a, b with Clubs, Clubs | Diamonds, Diamonds | Hearts, Hearts | Spades, Spades => true | _, _ => false end.

Definition is_unlimited (game : rules) : bool := match sequence_move game with Unlimited => true | Limited => false end.

Definition fills (game : rules) (r : rank) : bool :=
  match empty_column game, r with AnyCard, _ | KingsOnly, King => true | _, _ => false end.

Definition builds_onb (game : rules) (c parent : card) : bool :=
  (value (rank_of parent) =? 1 + value (rank_of c))
  && match build game with
     | AlternateColour => negb (eqb (is_red (suit_of c)) (is_red (suit_of parent)))
     | BySuit => same_suit (suit_of c) (suit_of parent)
     | ByRank => true
     end.

Definition fitsb (game : rules) (c : card) (column : list card) : bool :=
  match column with [] => fills game (rank_of c) | parent :: _ => builds_onb game c parent end.

Fixpoint may_carryb (game : rules) (above : list card) (c : card) : bool :=
  match above with
  | [] => true
  | top :: rest => is_unlimited game && (builds_onb game top (hd c rest) && may_carryb game rest c)
  end.

Definition take_from (source : place) (count : nat) (p : position) : option (list card * card * position) :=
  let (h, cells, columns) := p in
  match source with
  | Home => None
  | Cell n =>
      match split_at n cells, count with
      | Some (l, Some c, r), 1 => Some ([], c, Position h (l ++ None :: r) columns)
      | _, _ => None
      end
  | Column n =>
      match split_at n columns with
      | Some (l, column, r) =>
          match split_at count column with
          | Some (above, c, under) => Some (above, c, Position h cells (l ++ under :: r))
          | None => None
          end
      | None => None
      end
  end.

Definition put_on (game : rules) (target : place) (above : list card) (c : card) (p : position) : option position :=
  let (h, cells, columns) := p in
  match target, above with
  | Home, [] =>
      if value (rank_of c) =? 1 + cards_home h (suit_of c)
      then Some (Position (with_card_home h (suit_of c)) cells columns) else None
  | Cell n, [] =>
      match split_at n cells with
      | Some (l, None, r) => Some (Position h (l ++ Some c :: r) columns)
      | _ => None
      end
  | Column n, _ =>
      match split_at n columns with
      | Some (l, column, r) =>
          if fitsb game c column then Some (Position h cells (l ++ (above ++ c :: column) :: r)) else None
      | None => None
      end
  | _, _ => None
  end.

Definition play (game : rules) (p : position) '((source, target, count) : written_move) : option position :=
  match take_from source count p with
  | Some (above, c, between) => if may_carryb game above c then put_on game target above c between else None
  | None => None
  end.

Definition all_home (h : foundations) : bool :=
  (clubs h =? 13) && (diamonds h =? 13) && (hearts h =? 13) && (spades h =? 13).

Fixpoint check_solution (game : rules) (p : position) (moves : list written_move) : bool :=
  match moves with
  | [] => all_home (home p)
  | m :: rest => match play game p m with Some after => check_solution game after rest | None => false end
  end.

Definition places (p : position) : list place :=
  Home :: map Cell (seq 1 (length (cells p))) ++ map Column (seq 1 (length (columns p))).

Definition successors (game : rules) (p : position) : list position :=
  flat_map (fun m => match play game p m with Some after => [after] | None => [] end)
           (list_prod (list_prod (places p) (places p)) (seq 1 (1 + length (concat (columns p))))).

(** * The tests are the rules *)

Lemma same_suit_exact a b : same_suit a b = true <-> a = b.
Proof. now destruct a, b. Qed.

Lemma is_unlimited_exact game : is_unlimited game = true <-> sequence_move game = Unlimited.
Proof. unfold is_unlimited. now destruct (sequence_move game). Qed.

Lemma builds_onb_exact game c parent : builds_onb game c parent = true <-> builds_on game c parent.
Proof.
  unfold builds_onb, builds_on. rewrite andb_true_iff, Nat.eqb_eq.
  destruct (build game); now rewrite ?negb_true_iff, ?eqb_false_iff, ?same_suit_exact.
Qed.

Lemma fitsb_exact game c column : fitsb game c column = true <-> fits game c column.
Proof.
  destruct column; [|apply builds_onb_exact]. cbn. unfold fills. now destruct (empty_column game), (rank_of c).
Qed.

Lemma may_carryb_exact game above c : may_carryb game above c = true <-> may_carry game above c.
Proof.
  induction above as [|top rest IH]; [easy|]. cbn [may_carryb may_carry].
  now rewrite !andb_true_iff, is_unlimited_exact, builds_onb_exact, IH.
Qed.

(** * The checker is sound *)

Lemma split_at_sound {A} (row : list A) : forall n l x r, split_at n row = Some (l, x, r) -> row = l ++ x :: r.
Proof.
  induction row as [|y row IH]; intros [|[|n]] l x r H; try discriminate.
  - now inversion H.
  - cbn [split_at] in H. destruct (split_at (S n) row) as [[[l' x'] r']|] eqn:E; inversion H; subst.
    now rewrite (IH _ _ _ _ E).
Qed.

Lemma take_from_sound source count p above c between :
  take_from source count p = Some (above, c, between) -> take above c p between.
Proof.
  destruct p as [h cells columns], source as [n | n |]; cbn [take_from]; intros H; [| |discriminate].
  - destruct (split_at n _) as [[[l column] r]|] eqn:E; [|discriminate].
    destruct (split_at count _) as [[[? ?] ?]|] eqn:F; inversion H; subst.
    rewrite (split_at_sound _ _ _ _ _ E), (split_at_sound _ _ _ _ _ F). constructor.
  - destruct (split_at n _) as [[[l []] r]|] eqn:E, count as [|[|]]; inversion H; subst.
    rewrite (split_at_sound _ _ _ _ _ E). constructor.
Qed.

Lemma put_on_sound game target above c p after : put_on game target above c p = Some after -> put game above c p after.
Proof.
  destruct p, target; cbn [put_on]; intros H.
  - destruct (split_at _ _) as [[[l column] r]|] eqn:E; [|discriminate].
    destruct (fitsb game c column) eqn:F; inversion H. rewrite (split_at_sound _ _ _ _ _ E).
    now apply to_column, fitsb_exact.
  - destruct above; [|discriminate]. destruct (split_at _ _) as [[[l []] r]|] eqn:E; inversion H.
    rewrite (split_at_sound _ _ _ _ _ E). constructor.
  - destruct above; [|discriminate]. destruct (_ =? _) eqn:E; inversion H. now apply to_home, Nat.eqb_eq.
Qed.

Lemma play_sound game p m after : play game p m = Some after -> move game p after.
Proof.
  destruct m as [[source target] count]. unfold play.
  destruct (take_from _ _ _) as [[[above c] between]|] eqn:E; [|discriminate].
  destruct (may_carryb _ _ _) eqn:C; [|discriminate]. apply may_carryb_exact in C.
  exists above, c, between. eauto using take_from_sound, put_on_sound.
Qed.

Theorem check_solution_counts game start moves :
  check_solution game start moves = true -> wins_in game (length moves) start.
Proof.
  revert start. induction moves as [|m rest IH]; intros p H; cbn [check_solution] in H.
  - apply already_won. unfold is_won, all_home in *. rewrite !andb_true_iff, !Nat.eqb_eq in H.
    destruct (home p); cbn in H. intuition congruence.
  - destruct (play game p m) eqn:E; [|discriminate]. eapply by_move; eauto using play_sound.
Qed.

Theorem check_solution_sound game start moves : check_solution game start moves = true -> winnable_under game start.
Proof. exists (length moves). now apply check_solution_counts. Qed.

(** * The successors are exactly what [move] allows, so a test of them is a test of Rules.v *)

Lemma split_at_complete {A} (l r : list A) x : split_at (S (length l)) (l ++ x :: r) = Some (l, x, r).
Proof. induction l as [|y l IH]; [easy|]. cbn [length app split_at]. now rewrite IH. Qed.

Lemma numbered {A} (kind : nat -> place) (l r : list A) x :
  In (kind (S (length l))) (map kind (seq 1 (length (l ++ x :: r)))).
Proof. apply in_map, in_seq. rewrite app_length. cbn. lia. Qed.

Lemma take_from_complete above c p between : take above c p between ->
  places between = places p /\ length above <= length (concat (columns p))
  /\ exists source, In source (places p) /\ take_from source (S (length above)) p = Some (above, c, between).
Proof.
  intros []; (split; [unfold places; cbn [Rules.cells Rules.columns]; now rewrite !app_length|]);
    (split; [cbn; rewrite ?concat_app; cbn; rewrite ?app_length; lia|]);
    [exists (Cell (S (length l))) | exists (Column (S (length l)))];
    cbn [take_from]; rewrite !split_at_complete; (split; [|easy]); right; apply in_or_app;
    [left | right]; apply numbered.
Qed.

Lemma put_on_complete game above c p after : put game above c p after ->
  exists target, In target (places p) /\ put_on game target above c p = Some after.
Proof.
  intros [? h cells columns H | ? h l r columns | ? ? h cells l column r H].
  - exists Home. cbn [put_on]. rewrite H, Nat.eqb_refl. split; [now left | easy].
  - exists (Cell (S (length l))). cbn [put_on]. rewrite split_at_complete. split; [|easy].
    right. apply in_or_app. left. apply numbered.
  - exists (Column (S (length l))). cbn [put_on]. apply fitsb_exact in H. rewrite split_at_complete, H.
    split; [|easy]. right. apply in_or_app. right. apply numbered.
Qed.

Theorem successors_exact game p after : In after (successors game p) <-> move game p after.
Proof.
  unfold successors. rewrite in_flat_map. split.
  - intros (m & _ & H). destruct (play game p m) eqn:E; [|easy]. destruct H as [<- | []]. eauto using play_sound.
  - intros (above & c & between & C%may_carryb_exact & T & P).
    apply take_from_complete in T as (same & short & source & I & T). apply put_on_complete in P as (target & D & P).
    exists (source, target, S (length above)). rewrite same in D. split.
    + apply in_prod; [now apply in_prod | apply in_seq; lia].
    + unfold play. rewrite T, C, P. now left.
Qed.
