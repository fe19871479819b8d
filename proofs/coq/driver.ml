(* Reads a text certificate and hands it to a checker that Extract.v extracts. This file is not verified.

     verified-checker [--shortest] [RULES START] < FILE

   FILE shows that a game cannot be won or, with --shortest, that no win is shorter than it says.
   RULES and START are the game that the file must be about, as on its rules and start lines.
   Prints "valid", or "at-least" and the length, and then the number of distinct members, and exits 0;
   or gives a reason on standard error, and exits 1 if the file is wrong, 2 if it cannot be parsed.

   A fault in reading the members can only lose a verdict: the theorems hold for any set and any costs.
   What must be right is the rules, the start with its number of cells, and the length. *)

open Verified

let stop status reason = prerr_endline reason; exit status
let refuse reason = stop 1 reason
let line_number = ref 0
let unreadable wanted = stop 2 (Printf.sprintf "line %d: expected %s" !line_number wanted)

let words text =
  String.map (function '\t' | '\r' -> ' ' | c -> c) text |> String.split_on_char ' ' |> List.filter (( <> ) "")

(* The next line that is neither blank nor a comment, or "" at the end. *)
let rec next_line () =
  match String.trim (input_line stdin) with
  | exception End_of_file -> ""
  | line -> incr line_number; if line = "" || line.[0] = '#' then next_line () else line

let after key line =
  match words line with
  | first :: rest when first = key -> String.concat " " rest
  | _ -> unreadable ("the '" ^ key ^ "' line")

(* Numbers *)

let integer what lowest highest text =
  match int_of_string_opt text with
  | Some n when String.for_all (fun c -> '0' <= c && c <= '9') text && lowest <= n && n <= highest -> n
  | _ -> unreadable what

let rec unary n = if n = 0 then O else S (unary (n - 1))
let rec binary n = if n = 1 then XH else if n mod 2 = 1 then XI (binary (n / 2)) else XO (binary (n / 2))
let rec of_binary = function XH -> 1 | XO p -> 2 * of_binary p | XI p -> (2 * of_binary p) + 1

(* Cards and positions *)

let faces =
  let marks = [ ('C', Club); ('D', Diamond); ('H', Heart); ('S', Spade); ('b', SomeBlack); ('r', SomeRed) ] in
  let of_rank i face_rank =
    List.map (fun (letter, face_mark) -> (Printf.sprintf "%c%c" "A23456789TJQK".[i] letter, { face_rank; face_mark })) marks
  in
  List.concat (List.mapi of_rank ranks)

let face name = match List.assoc_opt name faces with Some f -> f | None -> unreadable "a card"

(* Members have most of their fields in common, and sharing them saves time and most of the memory. *)
let remembered read =
  let known = Hashtbl.create 1024 in
  fun field ->
    match Hashtbl.find_opt known field with
    | Some value -> value
    | None -> let value = read (words field) in Hashtbl.add known field value; value

let read_home = remembered @@ fun counts ->
  match List.map (fun count -> unary (integer "a foundation from 0 to 13" 0 13 count)) counts with
  | [ clubs; diamonds; hearts; spades ] -> { clubs; diamonds; hearts; spades }
  | _ -> unreadable "four foundations"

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
  let real f =
    match possible_suits f with
    | [ suit_of ] -> { rank_of = f.face_rank; suit_of }
    | _ -> refuse "the start has a suitless card"
  in
  { home = view.view_home;
    cells = List.map (Option.map real) view.view_cells;
    columns = List.map (List.map real) view.view_columns }

(* The header *)

let one_of options name =
  match List.assoc_opt name options with
  | Some value -> value
  | None -> unreadable (String.concat " or " (List.map (fun (name, _) -> "'" ^ name ^ "'") options))

let read_rules text =
  match List.sort Stdlib.compare (List.map (String.split_on_char '=') (words text)) with
  | [ [ "build"; build ]; [ "cells"; cells ]; [ "columns"; columns ];
      [ "empty-column"; empty_column ]; [ "sequence-move"; sequence_move ] ] ->
      ( { build = one_of [ ("alternate-colour", AlternateColour); ("suit", BySuit); ("rank", ByRank) ] build;
          empty_column = one_of [ ("any", AnyCard); ("kings", KingsOnly); ("none", NoCard) ] empty_column;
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
  (match asked with
   | [] -> ()
   | [ asked_rules; asked_start ] ->
       if read_rules asked_rules <> rules || not (is_stated (read_view rules asked_start)) then
         refuse "the file is about another game than the one asked about"
   | _ -> stop 2 "usage: verified-checker [--shortest] [RULES START] < FILE");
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

let size set = match count_from N0 set with N0 -> 0 | Npos count -> of_binary count

let unwinnable asked =
  let versions = [ ("surecell certificate 1", 1); ("surecell certificate 2", 2) ] in
  let version = one_of versions (String.concat " " (words (next_line ()))) in
  let ((game, _, _) as rules), deal, line = read_game () in
  let blind = read_blind (after "blind" line) in
  let forced = if version = 1 then ForcedNone else read_forced (next_line ()) in
  let start = read_start rules deal asked in
  let set = read_members rules (fun line -> (O, line)) Leaf in
  if check_certificate game start blind forced set then Printf.printf "valid %d\n" (size set)
  else refuse "check_certificate refuses it"

let shortest asked =
  one_of [ ("surecell length-certificate 1", ()) ] (String.concat " " (words (next_line ())));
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

let () = match List.tl (Array.to_list Sys.argv) with "--shortest" :: asked -> shortest asked | asked -> unwinnable asked
