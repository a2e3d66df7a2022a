// A voltage that repeats a shape around the middle of the supply, in small steps.
#pragma once

#include <string>

#include "simulator/circuit/surroundings.hpp"

namespace avrhil {

class AnalogWave {
 public:
  // From -1 to 1, for a share of the period from 0 to 1.
  using Shape = double (*)(double);

  // `name` is for messages. `steps` are those of one period.
  AnalogWave(Surroundings& surroundings, Net& net, const std::string& name, Shape shape, int steps);

  // A wave that is playing goes on from where it is in its period, and any other starts one now.
  // If either is 0, the voltage rests in the middle.
  void play(Hertz frequency, Volts amplitude);
  Net& net() const { return output_.net(); }

 private:
  double cycles_of_a_step() const;
  void step();

  Surroundings& surroundings_;
  Shape shape_;
  int steps_;
  Driver output_;
  Alarm next_;
  struct State {
    Hertz frequency = 0;
    Volts amplitude = 0;
    double began_at = 0;  // in cycles, had it always had this frequency
    std::int64_t steps_done = 0;
  };
  State state_;
  Kept kept_{surroundings_.scheduler.states, state_};
};

}  // namespace avrhil
