#include "harness/grade/wiring/source_names.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <sstream>

#include "harness/compile/tokens.hpp"
#include "harness/grade/names.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// Each row is one meaning, and the first word stands for it. "_" marks words that tell nothing.
constexpr std::string_view vocabulary = R"(
_ led leds pin pins pino port lamp light button buttons btn but bt key switch sw pb push
_ botao boton bouton taster pulsador luz broche k the to is on of for
_ seg segment dig digit tombol buton knop knapp pulsante przycisk lampu dioda diode
red rouge rojo roja vermelho vermelha rot rosso rossa rood merah kirmizi czerwony czerwona rod
green grn vert verte verde grun gruen groen hijau yesil zielony zielona gron
yellow amber ylw yel jaune amarillo amarilla amarelo amarela gelb giallo gialla geel ambar
yellow orange oranje naranja laranja kuning sari zolty zolta gul
blue blu bleu bleue azul blau blauw biru mavi niebieski niebieska
white blanc blanche blanco branco weiss bianco wit
data ds ser sdi
clock clk shcp srclk sck
latch stcp rclk
dp dot point
buzzer buzz buzzers speaker spk spkr piezo beeper bocina zumbador altavoz altofalante summer
start begin inicio iniciar
up plus inc increment increase add
down minus dec decrement decrease sub subtract
left gauche izquierda esquerda links
right droite derecha direita rechts
reset clear rst clr
trigger trig
pedestrian pedestrians ped peds walker person people pieton pietons peaton peatones peatonal
pedestrian man men mann homme hombre bonhomme crosswalk crossing pejalan
walk walking
not no dont don
pedestrian pedestre pedestres pedone pedoni fussganger fussgaenger voetganger
car cars vehicle vehicles veh auto autos carro carros coche coches voiture voitures
car veiculo veiculos vehiculo vehiculos
)";

const std::map<std::string, std::string>& meanings() {
  static const std::map<std::string, std::string> table = [] {
    std::map<std::string, std::string> read;
    std::istringstream rows{std::string(vocabulary)};
    for (std::string row; std::getline(rows, row);) {
      std::istringstream words(row);
      std::string meaning;
      words >> meaning;
      read[meaning] = meaning;
      for (std::string word; words >> word;) {
        read[word] = meaning;
      }
    }
    return read;
  }();
  return table;
}

std::vector<std::string> words_of(std::string name) {
  static const RE2 hump(R"(([a-z])([A-Z]))");
  static const RE2 kind_first(R"((?i)(^|_)(led|btn|button|pin|segment|seg))");
  static const RE2 kind_last(R"((?i)(led|btn|button)?(pin)?$)");
  static const RE2 number(R"(\d+)");
  RE2::GlobalReplace(&name, hump, R"(\1 \2)");
  RE2::GlobalReplace(&name, kind_first, R"( \2 )");
  RE2::Replace(&name, kind_last, R"( \1 \2)");
  RE2::GlobalReplace(&name, number, R"( \0 )");
  return plain_words(name);
}

// A word of the vocabulary, or two that are run together as in CARRED. Any other stands for itself.
Stem meanings_of(const std::string& word) {
  constexpr std::size_t shortest = 3;
  constexpr std::size_t longest_pair = 40;
  if (meanings().contains(word)) {
    return {meanings().at(word)};
  }
  for (std::size_t cut = shortest; cut + shortest <= word.size() && word.size() <= longest_pair;
       ++cut) {
    const auto first = meanings().find(word.substr(0, cut));
    const auto second = meanings().find(word.substr(cut));
    if (first != meanings().end() && second != meanings().end()) {
      return {first->second, second->second};
    }
  }
  return {word};
}

bool has_word_for_pin(const std::string& name) {
  static const RE2 word("(?i)led|pin|btn|button|lamp|bot[ao]|bouton");
  return RE2::PartialMatch(name, word);
}

class Reader {
 public:
  explicit Reader(const Pinout& pinout) : pinout_(pinout) {}

  // The names that stand first in a pin's call, or in a list such as {RED, GREEN} that is no enum.
  void note_uses(const std::string& /*file*/, const std::string& code) {
    static const std::set<std::string_view> calls{"pinMode",     "digitalWrite", "digitalRead",
                                                  "analogWrite", "analogRead",   "tone",
                                                  "attach",      "pulseIn"};
    const std::vector<Token> tokens = split_into_tokens(code);
    bool is_in_pin_list = false;
    std::string_view array;
    for (std::size_t index = 2; index < tokens.size(); ++index) {
      const std::string_view text = tokens[index].text;
      array = text == "[" ? tokens[index - 1].text : array;
      if (text == "{" || text == "}") {
        is_in_pin_list =
            text == "{" && tokens[index - 1].text == "=" && has_word_for_pin(std::string(array));
      }
      if (is_in_pin_list ||
          (tokens[index - 1].text == "(" && calls.contains(tokens[index - 2].text))) {
        used_as_pins_.emplace(text);
      }
    }
  }

  void note_names(const std::string& file, const std::string& code) {
    static const RE2 naming(
        R"((?:#\s*define\s+(\w+)\s+|(\w+)\s*[={(]\s*)\(?([AD]?\d+)\s*([,;)}]|$))", RE2::Latin1);
    static const RE2 active_low(
        R"((?i)(led|lamp|light).*active.?low|active.?low.*(led|lamp|light)|common.?anode)"
        R"(|(\b|_|led)(on|lit)\s*=?\s*LOW\b)",
        RE2::Latin1);
    static const RE2 outer_pull(
        R"((?i)(?:extern|\b10 ?k).*pull.?(up|down)|pull.?(up|down).*(?:extern|\b10 ?k))"
        R"(|pull.?(down).?resist)",
        RE2::Latin1);
    static const RE2 denial(
        R"((?i)(\b(no|not|without|instead|replac\w+|avoid\w*|sin|sem|sans|ohne|keine?n?)\b|n't))"
        R"(.*(pull.?(up|down)|extern|resist)|(not |n't |un)(need|requir|necess|used))",
        RE2::Latin1);
    static const RE2 rgb("(?i)rgb|set_?colou?r", RE2::Latin1);
    names_.says_rgb = names_.says_rgb || RE2::PartialMatch(code, rgb);
    std::istringstream lines(code);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      names_.says_active_low = names_.says_active_low || RE2::PartialMatch(line, active_low);
      if (std::string first, second, third;
          RE2::PartialMatch(line, outer_pull, &first, &second, &third) &&
          !RE2::PartialMatch(line, denial)) {
        names_.says_pull = lower_case(first.append(second).append(third));
      }
      const std::size_t slashes = std::min({line.find("//"), line.find("/*"), line.size()});
      std::vector<std::pair<std::string, std::string>> found;
      re2::StringPiece rest(line.data(), slashes);
      for (std::string macro, name, pin; RE2::FindAndConsume(&rest, naming, &macro, &name, &pin);) {
        name += macro;
        const std::optional<std::string> net = net_of_number(pin, pinout_);
        if (net && used_as_pins_.contains(name)) {
          names_.declarations.push_back({name, *net, file, number});
        }
        if (net && (name == "pinMode" || used_as_pins_.contains(name) || has_word_for_pin(name))) {
          found.emplace_back(*net, name == "pinMode" ? "" : name);
        } else if (net) {
          names_.loose_stems.emplace(*net, stem_of(name));
        }
      }
      note_list(line.substr(0, slashes), line.substr(slashes));
      note_levels(line.substr(0, slashes));
      for (const auto& [net, name] : found) {
        // A comment speaks only for a pin whose name does not.
        Stem stem = stem_of(name);
        const bool is_mere_number = std::ranges::all_of(
            stem, [](const std::string& word) { return word.size() == 1 || word[0] <= '9'; });
        if (is_mere_number && found.size() == 1) {
          Stem remark = stem_of(line.substr(slashes));
          std::erase_if(remark,
                        [](const std::string& word) { return word.size() < 3 && word != "up"; });
          stem.merge(remark);
        }
        names_.stems.emplace(net, std::move(stem));
      }
    }
  }

  SourceNames take() { return std::move(names_); }

 private:
  // A list of pins, with a comment that has one word for each.
  void note_list(const std::string& code, const std::string& comment) {
    static const RE2 item(R"([{,]\s*([AD]?\d+)\s*)", RE2::Latin1);
    std::vector<std::string> pins;
    re2::StringPiece rest(code);
    for (std::string pin; RE2::FindAndConsume(&rest, item, &pin);) {
      pins.push_back(pin);
    }
    std::vector<Stem> stems;
    for (const std::string& word : plain_words(comment)) {
      if (Stem stem = stem_of(word); !stem.empty() && word != "and") {
        stems.push_back(std::move(stem));
      }
    }
    for (std::size_t index = 0; pins.size() == stems.size() && index < pins.size(); ++index) {
      if (const std::optional<std::string> net = net_of_number(pins[index], pinout_)) {
        names_.loose_stems.emplace(*net, stems[index]);
      }
    }
  }

  // A pin may be named by what is written to it, as in `digitalWrite(10, red)`.
  void note_levels(const std::string& code) {
    static const RE2 write(R"(Write\s*\(\s*([AD]?\d+)\s*,\s*([a-z]\w\w+)\s*\))", RE2::Latin1);
    re2::StringPiece rest(code);
    for (std::string pin, level; RE2::FindAndConsume(&rest, write, &pin, &level);) {
      if (const std::optional<std::string> net = net_of_number(pin, pinout_)) {
        names_.loose_stems.emplace(*net, stem_of(level));
      }
    }
  }

  const Pinout& pinout_;
  std::set<std::string> used_as_pins_;
  SourceNames names_;
};

}  // namespace

Stem stem_of(const std::string& name) {
  Stem stem;
  for (const std::string& word : words_of(name)) {
    stem.merge(meanings_of(word));
  }
  stem.erase("_");
  // A lamp that says "walk" is the pedestrians' green.
  if (stem.erase("walk") > 0) {
    const bool forbids = stem.erase("not") + stem.erase("stop") + stem.erase("wait") > 0;
    stem.insert({"pedestrian", forbids || stem.contains("red") ? "red" : "green"});
  }
  return stem;
}

Stem words_for(const std::string& net, const SourceNames& names) {
  Stem words;
  const auto [first, end] = names.stems.equal_range(net);
  std::for_each(first, end,
                [&](const auto& name) { words.insert(name.second.begin(), name.second.end()); });
  return words;
}

SourceNames read_source_names(const SourceTree& source, const Pinout& pinout,
                              const Limits& limits) {
  Reader reader(pinout);
  for (const auto read : {&Reader::note_uses, &Reader::note_names}) {
    for (const auto& [file, code] : source.files) {
      if (is_text(kind_of(file)) && kind_of(file) != FileKind::manifest) {
        (reader.*read)(file, code);
      }
    }
  }
  SourceNames names = reader.take();
  names.pins = read_source_pins(source, pinout, limits);
  // The lines of a shift register.
  const auto has_word = [&](const char* word) {
    return std::ranges::any_of(names.stems,
                               [&](const auto& name) { return name.second.contains(word); });
  };
  const bool has_register = has_word("latch") && has_word("clock");
  const std::set<Stem> lines{Stem{"latch"}, Stem{"clock"}, Stem{"data"}};
  for (const auto& [net, stem] : names.stems) {
    if (has_register && lines.contains(stem)) {
      names.pins.displayed.insert(net);
    }
  }
  return names;
}

}  // namespace avrhil
