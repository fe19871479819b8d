(** What is proved. These statements and Rules.v are all that a sceptic must read.

    The three files in the second line are written at build time; see the Makefile. *)

From Surecell Require Import Rules.
From Surecell Require Deal11982 Deal1 Deal11982FiveCells Solution Certificate.
From Coq Require Import NArith.

Theorem deal_11982_unwinnable : ~ winnable (ms_deal 11982).
Proof. exact Deal11982.deal_11982_unwinnable. Qed.

(** The rules are not so strict that nothing can be won. *)
Theorem deal_1_winnable : winnable (ms_deal 1).
Proof. exact Deal1.deal_1_winnable. Qed.

Theorem deal_11982_winnable_with_5_cells : winnable (ms_deal_with_cells 5 11982).
Proof. exact Deal11982FiveCells.deal_11982_winnable_with_5_cells. Qed.

Check deal_11982_unwinnable.
Print Assumptions deal_11982_unwinnable.
Check deal_1_winnable.
Print Assumptions deal_1_winnable.
Check deal_11982_winnable_with_5_cells.
Print Assumptions deal_11982_winnable_with_5_cells.
Check Certificate.check_certificate_sound.
Print Assumptions Certificate.check_certificate_sound.
Check Solution.check_solution_sound.
Print Assumptions Solution.check_solution_sound.
Check Solution.successors_exact.
Print Assumptions Solution.successors_exact.
