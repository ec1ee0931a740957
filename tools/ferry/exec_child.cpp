#include "exec_child.h"

#include "command_line.h"

#include <cstring>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ferry::tool {

// If SIGCHLD were ignored, there would be no status to wait for.
Child::Child() : onChildBefore_(std::signal(SIGCHLD, SIG_DFL)) {
  sigemptyset(&handled_);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2})
    sigaddset(&handled_, signal);
  sigprocmask(SIG_BLOCK, &handled_, &maskBefore_);
}

void Child::become(Arguments command, pid_t parent) const {
  // A test runner's timeout is a SIGKILL, which cannot be passed on.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(1);
  std::signal(SIGCHLD, onChildBefore_);
  sigprocmask(SIG_SETMASK, &maskBefore_, nullptr);
  std::vector<const char*> words = command;
  words.push_back(nullptr);
  execvp(words[0], const_cast<char* const*>(words.data()));
  const int error = errno;
  const bool isHere = error == ENOENT && !std::strchr(words[0], '/') && access(words[0], X_OK) == 0;
  fail("cannot run '" + llvm::Twine(words[0]) + "': " + std::strerror(error) +
       (isHere ? "; for the one in this folder, write ./" + std::string(words[0]) : ""));
  _exit(error == ENOENT ? 127 : 126);
}

Ending Child::run(Arguments command) const {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0)
    become(command, parent);
  if (child < 0)
    return {fail(llvm::Twine("cannot start a process: ") + std::strerror(errno))};

  sigset_t received;
  sigemptyset(&received);
  int status = 0;
  do {
    siginfo_t info;
    if (sigwaitinfo(&handled_, &info) < 0 || info.si_signo == SIGCHLD)
      continue;
    sigaddset(&received, info.si_signo);
    // The terminal's go to the program anyway.
    if (info.si_code != SI_KERNEL && info.si_pid != child)
      kill(child, info.si_signo);
  } while (waitpid(child, &status, WNOHANG) == 0);
  if (!WIFSIGNALED(status))
    return {WEXITSTATUS(status)};
  return {128 + WTERMSIG(status), WTERMSIG(status), sigismember(&received, WTERMSIG(status)) == 1};
}

int endAs(Ending ending) {
  if (ending.signal != 0) {
    // ferry's core file would replace the program's.
    prctl(PR_SET_DUMPABLE, 0);
    std::signal(ending.signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, ending.signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    raise(ending.signal);
  }
  return ending.status;
}

} // namespace ferry::tool
