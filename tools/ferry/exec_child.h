// Runs a program as if it stood in ferry's place: it gets the signals, and ferry ends as it did.
#pragma once

#include "commands.h"

#include <csignal>

namespace ferry::tool {

struct Ending {
  int status = 0;
  int signal = 0;          ///< That killed it, if one did.
  bool wasStopped = false; ///< That signal was sent to ferry too, so it is the user's wish and not a crash.
};

/// From its making on, the signals that would end ferry wait for run(), so that there is time to clean up.
class Child {
public:
  Child();

  /// Looks for the program as a shell does. If it cannot be run, says so, and the status is a shell's: 126 or 127.
  Ending run(Arguments command) const;

private:
  [[noreturn]] void become(Arguments command, pid_t parent) const;

  sigset_t handled_{};
  sigset_t maskBefore_{};
  sighandler_t onChildBefore_;
};

/// Returns the exit status, unless the ending is by a signal.
int endAs(Ending ending);

} // namespace ferry::tool
