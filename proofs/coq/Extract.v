(** The certificate checker as OCaml, for driver.ml. Numbers stay Coq's own, so nothing can overflow. *)

From Coq Require Import Extraction ExtrOcamlBasic.
From Surecell Require Import Rules Blind Members Certificate.

Extraction "verified.ml"
  check_certificate ms_deal_with_cells ranks all_classes listed with_member count_from.
