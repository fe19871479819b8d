(** The certificate checkers as OCaml, for driver.ml. Numbers stay Coq's own, so nothing can overflow. *)

From Coq Require Import Extraction ExtrOcamlBasic.
From Surecell Require Import Rules Blind Members Certificate Shortest.
From Surecell Require Import Trie Closed Gathering.

Extraction "verified.ml"
  check_certificate check_length ms_deal_with_cells ranks all_classes listed with_member count_from
  check_views dealt_at_first still_dealt with_view count_views.
