(** What is proved. These statements, Rules.v and klondike/Klondike.v are all that a sceptic must read.

    The four files in the third line are written at build time; see the Makefile. *)

From Surecell Require Import Rules Klondike.
From Surecell Require Solution Certificate Shortest Examples Deal2 Replay Closed KlondikeExamples Deal68.
From Surecell Require Deal11982 Deal1 Deal11982FiveCells Klondike1.
From Coq Require Import NArith.

Theorem deal_11982_unwinnable : ~ winnable (ms_deal 11982).
Proof. exact Deal11982.deal_11982_unwinnable. Qed.

(** The rules are not so strict that nothing can be won. *)
Theorem deal_1_winnable : winnable (ms_deal 1).
Proof. exact Deal1.deal_1_winnable. Qed.

Theorem deal_11982_winnable_with_5_cells : winnable (ms_deal_with_cells 5 11982).
Proof. exact Deal11982FiveCells.deal_11982_winnable_with_5_cells. Qed.

Theorem deal_2_takes_75_moves : takes_exactly standard 75 (ms_deal 2).
Proof. exact Deal2.deal_2_takes_75_moves. Qed.

Theorem klondike_by_threes_68_unwinnable : ~ can_be_won klondike_by_threes (klondike_deal 68).
Proof. exact Deal68.deal_68_unwinnable. Qed.

Theorem klondike_by_threes_1_winnable : can_be_won klondike_by_threes (klondike_deal 1).
Proof. exact Klondike1.klondike_by_threes_1_winnable. Qed.

Check deal_11982_unwinnable.
Print Assumptions deal_11982_unwinnable.
Check deal_1_winnable.
Print Assumptions deal_1_winnable.
Check deal_11982_winnable_with_5_cells.
Print Assumptions deal_11982_winnable_with_5_cells.
Check deal_2_takes_75_moves.
Print Assumptions deal_2_takes_75_moves.
Check klondike_by_threes_68_unwinnable.
Print Assumptions klondike_by_threes_68_unwinnable.
Check klondike_by_threes_1_winnable.
Print Assumptions klondike_by_threes_1_winnable.
Check Certificate.check_certificate_sound.
Print Assumptions Certificate.check_certificate_sound.
Check Shortest.check_length_sound.
Print Assumptions Shortest.check_length_sound.
Check Solution.check_solution_sound.
Print Assumptions Solution.check_solution_sound.
Check Solution.successors_exact.
Print Assumptions Solution.successors_exact.
Check Closed.check_views_sound.
Print Assumptions Closed.check_views_sound.
Check Replay.check_win_sound.
Print Assumptions Replay.check_win_sound.
Check Replay.steps_from_exact.
Print Assumptions Replay.steps_from_exact.
