(** The shortest win of deal 2: one such win, and a set that Coq finds, which shows that none is shorter. *)

From Coq Require Import List NArith.
From Surecell Require Import Rules Solution Blind Shortest Search.
Import ListNotations.

Definition moves : list written_move :=
  [(Column 1, Home, 1); (Column 1, Cell 1, 1); (Column 1, Home, 1); (Column 8, Cell 2, 1);
   (Column 4, Cell 3, 1); (Column 8, Home, 1); (Cell 1, Home, 1); (Column 2, Cell 1, 1);
   (Column 2, Home, 1); (Column 6, Column 2, 1); (Column 6, Cell 4, 1); (Column 6, Home, 1);
   (Column 6, Column 5, 1); (Column 4, Column 5, 1); (Column 4, Home, 1); (Column 4, Column 2, 1);
   (Column 6, Column 2, 1); (Column 6, Column 5, 1); (Cell 4, Column 6, 1); (Column 7, Cell 4, 1);
   (Column 7, Column 6, 1); (Column 7, Home, 1); (Column 5, Home, 1); (Column 7, Column 4, 1);
   (Column 7, Home, 1); (Column 5, Home, 1); (Column 5, Column 4, 1); (Column 5, Home, 1);
   (Column 5, Home, 1); (Column 4, Home, 1); (Cell 1, Home, 1); (Column 5, Home, 1);
   (Column 1, Home, 1); (Column 1, Cell 1, 1); (Column 5, Home, 1); (Column 5, Column 7, 1);
   (Column 1, Home, 1); (Column 4, Home, 1); (Column 2, Home, 1); (Cell 2, Home, 1);
   (Column 4, Cell 2, 1); (Column 4, Home, 1); (Column 4, Home, 1); (Column 5, Home, 1);
   (Column 3, Column 4, 1); (Column 3, Home, 1); (Column 3, Column 5, 1); (Column 8, Home, 1);
   (Column 6, Home, 1); (Column 4, Home, 1); (Column 3, Column 4, 1); (Cell 3, Home, 1);
   (Column 8, Home, 1); (Column 8, Cell 3, 1); (Column 8, Home, 1); (Cell 2, Home, 1);
   (Column 2, Home, 1); (Column 2, Home, 1); (Column 2, Home, 1); (Column 3, Home, 1);
   (Cell 3, Home, 1); (Column 2, Home, 1); (Cell 1, Home, 1); (Column 5, Home, 1);
   (Column 6, Home, 1); (Column 2, Home, 1); (Column 2, Home, 1); (Column 2, Home, 1);
   (Column 3, Home, 1); (Column 1, Home, 1); (Column 3, Home, 1); (Column 7, Home, 1);
   (Cell 4, Home, 1); (Column 7, Home, 1); (Column 4, Home, 1)].

Definition members := nearer_than standard (ms_deal 2) ForcedSafe 75.

Theorem deal_2_takes_75_moves : takes_exactly standard 75 (ms_deal 2).
Proof.
  apply (check_shortest_sound _ _ moves ForcedSafe members).
  vm_cast_no_check (eq_refl true).
Qed.
