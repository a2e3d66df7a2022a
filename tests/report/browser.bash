# Drives one headless Chromium through ChromeDriver, for all the tests of a .bats file.
# shellcheck shell=bash

start_browser() {
  local log=$BATS_FILE_TMPDIR/chromedriver.log port='' flags capabilities
  chromedriver --port=0 >"$log" 2>&1 3>&- &
  export DRIVER_PROCESS=$!
  for _ in {1..600}; do
    port=$(sed -n 's/.*started successfully on port \([0-9]*\).*/\1/p' "$log")
    [[ -z $port ]] || break
    sleep 0.1
  done
  flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --mute-audio
    "--window-size=1440,1000" "--user-data-dir=$BATS_FILE_TMPDIR/profile")
  # Chromium will not start as root with its sandbox on.
  ((EUID != 0)) || flags+=(--no-sandbox)
  capabilities=$(printf '%s\n' "${flags[@]}" | jq -Rn '{capabilities: {alwaysMatch: {
    "goog:chromeOptions": {args: [inputs]}, "goog:loggingPrefs": {browser: "WARNING"}}}}')
  export SESSION=http://127.0.0.1:${port:?ChromeDriver did not start}/session
  SESSION+=/$(webdriver "" "$capabilities" | jq -er .sessionId)
}

stop_browser() {
  curl --silent --noproxy '*' --max-time 60 --request DELETE "$SESSION" >/dev/null || true
  kill "$DRIVER_PROCESS"
}

# Posts JSON to the session, and prints the reply's value.
webdriver() {
  local reply
  if ! reply=$(curl -sS --noproxy '*' -m 120 --fail-with-body --json "$2" "$SESSION$1"); then
    echo "$reply" >&2
    return 1
  fi
  jq -r .value <<<"$reply"
}

# Prints the value of a JavaScript expression, awaited if it is a promise.
page() {
  webdriver /execute/sync "$(jq -n --arg value "$1" '{script: "return \($value);", args: []}')"
}

# Passes once the expression is true.
page_shows() {
  for _ in {1..200}; do
    [[ $(page "Boolean($1)") != true ]] || return 0
    sleep 0.1
  done
  printf 'never true: %s\nthe page reads:\n%s\n' "$1" "$(page document.body.innerText)"
  return 1
}

# Passes once the element with that id holds the text.
text_shows() {
  page_shows "byId('$1').innerText.includes($(jq -n --arg text "$2" '$text'))"
}

open_page() {
  webdriver /url '{"url": "about:blank"}' >/dev/null
  webdriver /url "$(jq -n --arg url "file://$1" '{$url}')" >/dev/null
}

# Gives the browser a screen of so many pixels across, for the rest of the file.
act_as_phone() {
  webdriver /goog/cdp/execute "$(jq -n --argjson width "$1" '{
    cmd: "Emulation.setDeviceMetricsOverride",
    params: {$width, height: 640, deviceScaleFactor: 1, mobile: true}}')" >/dev/null
}

open_report() {
  open_page "$1"
  page_shows "byId('scenario').ariaBusy === 'false'"
}

# Presses each key. WebDriver spells the keys that have no letter as private characters.
type_keys() {
  webdriver /actions "$(jq -n --arg keys "$1" '
    {Enter: "\ue007", Home: "\ue011", Right: "\ue014", Down: "\ue015"}[$keys] // $keys
    | split("") | map({type: ("keyDown", "keyUp"), value: .})
    | {actions: [{type: "key", id: "keyboard", actions: .}]}')" >/dev/null
}

# Clicks in the element with that id, a share of the way across, and at its bottom or else so many
# pixels from its top.
click_across() {
  local place
  place=$(page "(({left, width, top, height}) => ({x: Math.round(left + width * $2),
    y: Math.round(top + ${3:-height - 5})}))(byId('$1').getBoundingClientRect())")
  webdriver /actions "$(jq '{actions: [{type: "pointer", id: "mouse", actions: [
    . + {type: "pointerMove"}, {type: ("pointerDown", "pointerUp"), button: 0}]}]}' <<<"$place")" \
    >/dev/null
}

# click_on STRATEGY VALUE: clicks the first element that WebDriver finds, as by "link text".
click_on() {
  local element
  element=$(webdriver /element "$(jq -n --arg using "$1" --arg value "$2" '{$using, $value}')")
  webdriver "/element/$(jq -r '.[]' <<<"$element")/click" '{}' >/dev/null
}

# Script errors, and anything that the page tried to load, would be here.
console_is_empty() {
  local entries
  entries=$(webdriver /se/log '{"type": "browser"}')
  echo "$entries"
  [[ $entries == '[]' ]]
}
