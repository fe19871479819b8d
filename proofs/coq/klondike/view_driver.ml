(* Reads a text certificate of views, after its first line, for [check_views]. This file is not verified.

   What must be right is the rules and the start. The theorem holds for any set of members. *)

open Verified
open Reading

let read_rules text =
  match settings text with
  | [ [ "build"; build ]; [ "cells"; cells ]; [ "columns"; columns ]; [ "decks"; decks ]; [ "empty-column"; empty_column ];
      [ "foundations"; foundations ]; [ "sequence-move"; sequence_move ]; [ "stock"; stock ] ] ->
      let covered name options value =
        match List.assoc_opt value options with
        | Some meaning -> meaning
        | None -> refuse (Printf.sprintf "the views do not cover %s=%s" name value)
      in
      covered "cells" [ ("0", ()) ] cells;
      covered "decks" [ ("1", ()) ] decks;
      covered "sequence-move" [ ("unlimited", ()) ] sequence_move;
      ( { builds = read_build build;
          fills_with = read_empty_column empty_column;
          draws = covered "stock" [ ("draw-1", DrawOne); ("draw-3", DrawThree) ] stock;
          returns = covered "foundations" [ ("stay", Stay); ("worry-back", WorryBack) ] foundations },
        integer "1 to 18 columns" 1 18 columns )
  | _ -> unreadable "each of the eight rules once"

(* The start. A line lists a column and the waste from the bottom, and Coq from the top. *)

let card name = real (face name)

let read_pile field =
  let lay pile name =
    match (String.length name = 4 && name.[0] = '<' && name.[3] = '>', pile.face_up) with
    | true, [] -> { pile with face_down = card (String.sub name 1 2) :: pile.face_down }
    | true, _ -> unreadable "no face-down card on one that is face up"
    | false, _ -> { pile with face_up = card name :: pile.face_up }
  in
  List.fold_left lay { face_up = []; face_down = [] } (words field)

let read_start column_count line =
  let laid_out, stock, waste =
    match String.split_on_char '|' line with
    | [ laid_out ] -> (laid_out, "", "")
    | [ laid_out; stock; waste ] -> (laid_out, stock, waste)
    | _ -> unreadable "a stock and a waste, or neither"
  in
  match String.split_on_char ';' laid_out with
  | home :: cells :: columns ->
      if List.length columns <> column_count || List.exists (( <> ) "-") (words cells) then
        refuse "the start does not fit the columns and cells of the rules";
      { homes = read_home home;
        piles = List.map read_pile columns;
        stock = List.map card (words stock);
        waste = List.rev_map card (words waste) }
  | _ -> unreadable "a position"

let in_any_order start = { start with piles = List.sort Stdlib.compare start.piles }

(* The members *)

let member_reader game start =
  let at_first = dealt_at_first game start and size = List.length (talon start) in
  let read_kept = remembered (function [ "-" ] -> None | counts -> Some (read_home (String.concat " " counts))) in
  let read_dealt = remembered @@ fun counts ->
    let counts = List.map (integer "0 to 7 dealt cards" 0 7) counts in
    if List.compare_lengths counts at_first <> 0 then unreadable "a number of dealt cards for each column";
    if List.exists2 (fun count dealt -> count > List.length dealt) counts at_first then
      refuse (Printf.sprintf "line %d has more dealt cards than the start" !line_number);
    still_dealt at_first (List.map unary counts)
  in
  let mark = function
    | '?' -> NotTracked | '.' -> Taken | 'o' -> PassedOver | 'x' -> InReach
    | _ -> unreadable "'?', '.', 'o' or 'x'"
  in
  let read_marks = remembered @@ function
    | [] when size = 0 -> []
    | [ signs ] when String.length signs = size -> List.init size (fun i -> mark signs.[i])
    | _ -> unreadable "a sign for each card of the talon"
  in
  fun line ->
    match String.split_on_char ';' line with
    | [ home; dealt; marks ] -> { kept_home = read_kept home; dealt_cards = read_dealt dealt; talon_marks = read_marks marks }
    | _ -> unreadable "a view"

let unwinnable asked =
  let ((game, column_count) as rules) = read_rules (after "rules" (next_line ())) in
  let start = read_start column_count (after "start" (next_line ())) in
  require_asked asked (fun asked_rules asked_start ->
      read_rules asked_rules = rules && in_any_order (read_start column_count asked_start) = in_any_order start);
  if first_view game start = None then refuse "the views do not cover a column whose face-up cards are not a run";
  let read_member = member_reader game start in
  let rec read_members set = match next_line () with "" -> set | line -> read_members (with_view set (read_member line)) in
  let set = read_members NoView in
  if check_views game start set then Printf.printf "valid %d\n" (of_natural (count_views N0 set))
  else refuse "check_views refuses it"
