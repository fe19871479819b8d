(* Reads a text certificate and hands it to a checker that Extract.v extracts. This file is not verified,
   and nor are reading.ml and klondike/view_driver.ml, which it uses.

     verified-checker [--shortest] [RULES START] < FILE

   FILE shows that a game cannot be won or, with --shortest, that no win is shorter than it says.
   RULES and START are the game that the file must be about, as on its rules and start lines.
   Prints "valid", or "at-least" and the length, and then the number of distinct members, and exits 0;
   or gives a reason on standard error, and exits 1 if the file is wrong, 2 if it cannot be parsed.

   A fault in reading the members can only lose a verdict: the theorems hold for any set and any costs.
   What must be right is the rules, the start with its number of cells, and the length. *)

open Verified
open Reading

(* Positions *)

let read_cells = remembered (List.map (function "-" -> None | name -> Some (face name)))
let read_column = remembered (List.rev_map face)

let read_view (_, column_count, cell_count) line =
  match String.split_on_char ';' line with
  | home :: cells :: columns ->
      let view_home = read_home home and cells = read_cells cells and view_columns = List.map read_column columns in
      let spare = cell_count - List.length cells in
      if List.length columns <> column_count || spare < 0 then
        refuse (Printf.sprintf "line %d does not fit the columns and cells of the rules" !line_number);
      { view_home; view_cells = cells @ List.init spare (fun _ -> None); view_columns }
  | _ -> unreadable "a position"

let real_position view =
  { home = view.view_home;
    cells = List.map (Option.map real) view.view_cells;
    columns = List.map (List.map real) view.view_columns }

(* The header *)

let read_rules text =
  match settings text with
  | [ [ "build"; build ]; [ "cells"; cells ]; [ "columns"; columns ];
      [ "empty-column"; empty_column ]; [ "sequence-move"; sequence_move ] ] ->
      ( { build = read_build build;
          empty_column = read_empty_column empty_column;
          sequence_move = one_of [ ("limited", Limited); ("unlimited", Unlimited) ] sequence_move },
        integer "1 to 18 columns" 1 18 columns,
        integer "0 to 8 cells" 0 8 cells )
  | _ -> unreadable "each of the five rules once"

let read_blind text =
  let class_named name =
    let f = face name in
    if is_suitless f then (f.face_rank, looks_red f) else unreadable "a class such as 7r"
  in
  match words text with
  | [ "all" ] -> all_classes
  | [ "none" ] -> listed []
  | [] -> unreadable "'all', 'none' or classes"
  | names -> listed (List.map class_named names)

let read_forced line = one_of [ ("safe", ForcedSafe); ("none", ForcedNone) ] (after "forced" line)

let read_length text = integer "a number of moves up to 10000" 0 10_000 text

(* The rules line and the deal line, if there is one, and then the line that follows them. *)
let read_game () =
  let rules = read_rules (after "rules" (next_line ())) in
  let line = next_line () in
  match words line with
  | [ "deal"; number ] ->
      let deal = integer "a deal" 1 ((1 lsl 33) - 1) number in
      (rules, Some deal, next_line ())
  | _ -> (rules, None, line)

let read_start ((_, _, cell_count) as rules) deal asked =
  let stated = read_view rules (after "start" (next_line ())) in
  let is_stated view = in_order view = in_order stated in
  require_asked asked (fun asked_rules asked_start ->
      read_rules asked_rules = rules && is_stated (read_view rules asked_start));
  let start =
    match deal with
    | Some number -> ms_deal_with_cells (unary cell_count) (Npos (binary number))
    | None -> real_position stated
  in
  if not (is_stated (view_of start)) then refuse "the start is not the deal that the file says it is";
  start

(* The two kinds of certificate. [split] parts a member's line into its cost and its position. *)

let rec read_members rules split set =
  match next_line () with
  | "" -> set
  | line ->
      let cost, position = split line in
      read_members rules split (with_member (in_order (read_view rules position)) cost set)

let size set = of_natural (count_from N0 set)

let unwinnable version asked =
  let ((game, _, _) as rules), deal, line = read_game () in
  let blind = read_blind (after "blind" line) in
  let forced = if version = 1 then ForcedNone else read_forced (next_line ()) in
  let start = read_start rules deal asked in
  let set = read_members rules (fun line -> (O, line)) Leaf in
  if check_certificate game start blind forced set then Printf.printf "valid %d\n" (size set)
  else refuse "check_certificate refuses it"

let shortest asked =
  let ((game, _, _) as rules), deal, line = read_game () in
  let forced = read_forced line in
  let at_least = read_length (after "at-least" (next_line ())) in
  let start = read_start rules deal asked in
  let read_cost = remembered (fun cost -> unary (read_length (String.concat " " cost))) in
  let split line =
    match String.split_on_char ':' line with
    | [ cost; position ] -> (read_cost cost, position)
    | _ -> unreadable "a cost, ':' and a position"
  in
  let set = read_members rules split Leaf in
  if check_length game start forced (unary at_least) set then Printf.printf "at-least %d %d\n" at_least (size set)
  else refuse "check_length refuses it"

let () =
  let forms, asked =
    match List.tl (Array.to_list Sys.argv) with
    | "--shortest" :: asked -> ([ ("surecell length-certificate 1", shortest) ], asked)
    | asked ->
        ( [ ("surecell certificate 1", unwinnable 1); ("surecell certificate 2", unwinnable 2);
            ("surecell view-certificate 1", View_driver.unwinnable) ],
          asked )
  in
  one_of forms (String.concat " " (words (next_line ()))) asked
