# Lists the scenarios that did not end as their names say.
.scenarios[]
| ((.name | capture("\\[(?<status>failed|error): (?<text>.*)\\]$")) // {status: "passed", text: ""})
  as $wanted
| ([del(.name, .failed_source, .rerun, .attachments) | .. | strings] | join("\n")) as $said
| select(.status != $wanted.status or ($said | contains($wanted.text) | not))
| "\(.name): \(.status)\n\($said)"
