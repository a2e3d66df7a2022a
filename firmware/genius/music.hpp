// The jingles and the bonus tune. Each call returns when its music has ended.
#pragma once

namespace genius {

void play_start_jingle();
void play_right_answer();
void play_wrong_answer();
void play_game_over();
void play_closing_tune();
void play_bonus_tune();

}  // namespace genius
