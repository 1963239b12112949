#pragma once

#include <vector>

#include "command.hpp"

namespace parproof::cli {

// Each is defined in the file of its name.
Command solve_command();
Command replay_command();
Command verify_command();
Command stars_command();
Command audit_command();
Command rank_command();
Command import_command();
Command odds_command();
Command play_command();
Command explore_command();
Command generate_command();
Command report_command();
Command bench_command();
Command conform_command();
Command puzzles_command();
Command completions_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
  return {
      solve_command(),        //
      replay_command(),       //
      verify_command(),       //
      stars_command(),        //
      audit_command(),        //
      rank_command(),         //
      import_command(),       //
      odds_command(),         //
      play_command(),         //
      explore_command(),      //
      generate_command(),     //
      report_command(),       //
      bench_command(),        //
      conform_command(),      //
      puzzles_command(),      //
      completions_command(),  //
  };
}

}  // namespace parproof::cli
