(* What the readers of all text certificates share. This file is not verified. *)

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
let of_natural = function N0 -> 0 | Npos p -> of_binary p

(* Cards and foundations *)

let faces =
  let marks = [ ('C', Club); ('D', Diamond); ('H', Heart); ('S', Spade); ('b', SomeBlack); ('r', SomeRed) ] in
  let of_rank i face_rank =
    List.map (fun (letter, face_mark) -> (Printf.sprintf "%c%c" "A23456789TJQK".[i] letter, { face_rank; face_mark })) marks
  in
  List.concat (List.mapi of_rank ranks)

let face name = match List.assoc_opt name faces with Some f -> f | None -> unreadable "a card"

let real f =
  match possible_suits f with
  | [ suit_of ] -> { rank_of = f.face_rank; suit_of }
  | _ -> refuse "the start has a suitless card"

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

(* The header *)

let one_of options name =
  match List.assoc_opt name options with
  | Some value -> value
  | None -> unreadable (String.concat " or " (List.map (fun (name, _) -> "'" ^ name ^ "'") options))

(* Each setting of a rules line as its name and its value, in order of name. *)
let settings text = List.sort Stdlib.compare (List.map (String.split_on_char '=') (words text))

let read_build name = one_of [ ("alternate-colour", AlternateColour); ("suit", BySuit); ("rank", ByRank) ] name
let read_empty_column name = one_of [ ("any", AnyCard); ("kings", KingsOnly); ("none", NoCard) ] name

(* [is_stated] says whether a rules line and a start line are those of the file. *)
let require_asked asked is_stated =
  match asked with
  | [] -> ()
  | [ rules; start ] -> if not (is_stated rules start) then refuse "the file is about another game than the one asked about"
  | _ -> stop 2 "usage: verified-checker [--shortest] [RULES START] < FILE"
