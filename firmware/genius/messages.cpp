#include "messages.hpp"

#include <Arduino.h>

#include "rules.hpp"

namespace genius {
namespace {

const __FlashStringHelper* name_of(uint8_t difficulty) {
  switch (difficulty) {
    case 1:
      return F("Jardim de Infância");
    case 2:
      return F("Jovem Dinâmico");
    case 3:
      return F("Mestre Shifu");
    case 4:
      return F("O Escolhido");
    default:
      return F("You're gonna have a bad time...");
  }
}

}  // namespace

void print_menu() {
  Serial.println();
  Serial.println(F("=== GENIUS ==="));
  for (uint8_t difficulty = 1; difficulty <= bonus_difficulty; ++difficulty) {
    Serial.print(difficulty);
    Serial.print(' ');
    Serial.println(name_of(difficulty));
  }
  Serial.println(F("Escolha a dificuldade:"));
}

void print_difficulty(uint8_t difficulty) {
  Serial.print(F("Dificuldade: "));
  Serial.println(name_of(difficulty));
  if (difficulty != bonus_difficulty) {
    Serial.println(F("Cores: 1 branco, 2 vermelho, 3 amarelo, 4 azul"));
  }
}

void print_bonus_tease() {
  Serial.println(F("Achou que ia decorar esta? Sente-se e aproveite a música."));
}

void print_level(uint16_t level) {
  Serial.println();
  Serial.print(F("Nível "));
  Serial.println(level);
}

void print_answer_prompt() {
  Serial.println(F("Sua vez:"));
}

void print_right_answer() {
  Serial.println(F("Acertou! Próximo nível."));
}

void print_wrong_answer() {
  Serial.println(F("Errou!"));
}

void print_time_up() {
  Serial.println(F("Tempo esgotado (AFK)."));
}

void print_game_over(uint16_t score) {
  Serial.println();
  Serial.print(F("Fim de jogo. Pontuação: "));
  Serial.println(score);
}

void print_scores(const ScoreTable& table, int8_t players_rank) {
  Serial.println(F("Recordes:"));
  if (table.scores[0] == 0) {
    Serial.println(F("(nenhum)"));
  }
  for (int8_t rank = 0; rank < table_size && table.scores[rank] != 0; ++rank) {
    Serial.print(rank + 1);
    Serial.print(F("º lugar: "));
    Serial.print(table.scores[rank]);
    if (rank == players_rank) {
      Serial.print(F(" <- você"));
    }
    Serial.println();
  }
}

void print_replay_question() {
  Serial.println();
  Serial.println(F("Jogar de novo? 1 sim, outra opção sai:"));
}

void print_farewell() {
  Serial.println(F("Até a próxima!"));
}

}  // namespace genius
