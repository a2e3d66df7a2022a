#!/usr/bin/env bats
# The marks on their way back into Moodle and Canvas.
load class

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  hand_in wrong.ino 's/Prêt/Ready/'
  avrhil build "$FIXTURES/lamp.ino" -o right.elf
  avrhil build class/wrong.ino -o wrong.elf
}

# image right|wrong FILE
image() {
  mkdir -p "$(dirname "class/$2")"
  cp "$BATS_FILE_TMPDIR/$1.elf" "class/$2"
}

grade() {
  avrhil grade "$FIXTURES/lamp" class --out out --roster roster.csv "$@"
}

moodle_class() {
  image right 'Zoé Élève_11_assignsubmission_file/lamp.elf'
  image wrong 'Ana Lima_12_assignsubmission_file/lamp.elf'
  image right 'Émile Visitor_99_assignsubmission_file/lamp.elf'
  mkdir class/Typed\ Text_14_assignsubmission_onlinetext
  echo 'see my site' >class/Typed\ Text_14_assignsubmission_onlinetext/onlinetext.html
  printf '%s\r\n' \
    $'\xEF\xBB\xBF''Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)","Feedback comments"' \
    '"Participant 11","Zoé Élève",z@example.org,"Submitted for grading",,100.00,Yes,-,' \
    '"Participant 12","Ana Lima",a@example.org,"Submitted for grading - 2 hours late",,100.00,Yes,-,"Say ""hi"", Ana"' \
    '"Participant 13",=Absent,n@example.org,"No submission",,100.00,Yes,-,' \
    '"Participant 14","Typed Text",t@example.org,"Submitted for grading",40.00,100.00,Yes,-,' >roster.csv
}

@test "Moodle's worksheet comes back scaled, with no zero for anyone who has no score" {
  moodle_class
  run -2 grade
  output_has "scaled from 3.5 to 100" "Not on the roster, so their marks are not in upload.csv: Émile" \
    "No submission, so no mark is uploaded: =Absent" "Not judged, so no mark is uploaded: Typed Text"
  diff - <(rows_of out/upload.csv) <<'END'
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 11,Zoé Élève,z@example.org,Submitted for grading,100,100.00,Yes,-,
Participant 12,Ana Lima,a@example.org,Submitted for grading - 2 hours late,71.43,100.00,Yes,-,"Say ""hi"", Ana"
Participant 13,'=Absent,n@example.org,No submission,,100.00,Yes,-,
Participant 14,Typed Text,t@example.org,Submitted for grading,40.00,100.00,Yes,-,
END
  [[ $(jq -c '[.submissions[:2][] | [.id, .late]]' out/grades.json) == '[["12",true],["14",false]]' ]]
  [[ $(unzip -Z1 out/feedback.zip | wc -l) == 2 ]]
  unzip -p out/feedback.zip 'ana lima_12_assignsubmission_file_feedback.html' |
    cmp - 'out/students/Ana Lima/feedback.html'

  # The class page has each reason in its text, and the names in the order of a dictionary.
  run sed 's/<[^>]*>//g' out/index.html
  [[ $output == *Submissions*Ana*late*"✗ 1 expected"*Émile*Typed*Zoé* ]]
  output_has "Identical images: Zoé Élève, Émile Visitor"
  run -2 avrhil grade "$FIXTURES/lamp" class --out out
  [[ ! -e out/upload.csv && ! -e out/feedback.zip ]]
}

@test "a worksheet in another language, saved by a spreadsheet, and one of groups" {
  image wrong 'Ana Lima_12_assignsubmission_file/lamp.elf'
  image right 'Équipe 1_13_assignsubmission_file/lamp.elf'
  image right 'Renamed_13_assignsubmission_file/lamp.elf'
  printf '%s\n' 'Notes du TP 3' '' 'Identifiant;Nom complet;Statut;Groupe;Note;Note maximale;Modifiable;Modifié' \
    'Participant12;Ana Lima;Remis;Seule;;7,00;Oui;-' 'Participant13;Bo Other;Rien;Équipe 2;;7,00;Oui' \
    'Participant14;Cy One;Remis;Équipe 1;;7,00;Oui;-' 'Participant15;Di One;Remis;Équipe 1;;7,00;Oui;-' \
    ';;;;;;;' | iconv -f UTF-8 -t WINDOWS-1252 >roster.csv
  run -0 grade
  [[ $(rows_of out/upload.csv | cut -d, -f5 | paste -sd/) == Note/5//7/7 ]]
}

canvas_class() {
  image right limaana_LATE_501_90001_lamp.elf
  image wrong otherbo_502_90002_lamp.elf
  image right excusedcy_503_90003_lamp.elf
  printf '%s\n' 'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab 3 (71),Lab 4 (72),Current Score' \
    ',,,,,,Manual Posting,,' '    Points Possible,,,,,5.00,7.00,10.00,(read only)' \
    '"Lima, Ana",501,s1,ana,A,4.00,,,80' '"Other, Bo",502,s2,bo,A,,1.00,,' \
    '"Excused, Cy",503,s3,cy,A,,EX,,' '"Absent, Di",504,s4,di,A,,,3.00,' >roster.csv
}

@test "Canvas's gradebook is filled in one column, also by merge" {
  canvas_class
  run -2 grade
  output_has 'roster.csv:1: say with --column' '"Lab 3 (71)"'
  [[ ! -e out ]]
  run -0 grade --column "lab 3"
  output_has "Excused in Canvas, and left so: Excused, Cy" "Absent, Di"
  diff <(sed 's/4.00,,,80/4.00,7,,80/; s/,1.00,/,5,/' roster.csv) <(rows_of out/upload.csv)
  [[ $(jq -c '[.submissions[] | [.id, .late]]' out/grades.json) == \
    '[["503",false],["501",true],["502",false]]' && ! -e out/feedback.zip ]]

  mv out whole
  run -0 grade --column 71 --shard 1/2
  [[ ! -e out/upload.csv ]]
  run -0 avrhil grade "$FIXTURES/lamp" class --out second --shard 2/2
  run -0 avrhil merge out second --out all --roster roster.csv --column 71
  cmp {whole,all}/upload.csv
}

@test "Canvas's only empty column may be another assignment's, and is not guessed" {
  canvas_class
  sed -i 's/,,,3.00,$/,,,,/' roster.csv
  run -2 grade
  output_has 'say with --column'
  sed -i 's/Lab 3 (71)/Lamp (71)/' roster.csv
  run -0 grade
  has_row out/upload.csv '"Other, Bo",502,s2,bo,A,,5,,'
}

@test "submissions with plain names are found by name or login, unless that could be two" {
  canvas_class
  rm class/*
  image right ana-lima.elf
  image right bo.elf
  image wrong s2.elf
  sed -i 's/    Points Possible/Puntos posibles/' roster.csv
  run -0 grade --column 72
  output_has "More than one submission, so no mark is uploaded: Other, Bo"
  has_row out/upload.csv '"Lima, Ana",501,s1,ana,A,4.00,,10,80'
}

@test "a roster that cannot be filled in stops the run, with its line and the cause" {
  moodle_class
  cp roster.csv good.csv
  refused() {
    sed "$1" good.csv >roster.csv
    run -2 grade
    output_has "$2"
    [[ ! -e out ]]
  }
  refused 's/Participant 13/Participant 12/' "roster.csv:4: the number 12 is in two rows"
  refused 's/"Maximum Grade"/Scale/' "graded on a scale"
  refused '3s/100.00/many/' 'roster.csv:3: "many" cannot be the highest mark'
  refused '5s/"Typed Text"/"Typed/; 5s/"Submitted for grading"/Yes/' "roster.csv:5: a quote is never closed"
  refused 's/.*/name,mark/' "neither Moodle's grading worksheet"
}
