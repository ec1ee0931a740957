// The one lock, which guards all of the stand-ins' state, and how to let go of it.
#pragma once

#include <functional>

namespace ferry::cuda {

/// Lets other threads make calls until the condition holds.
void waitUntil(const std::function<bool()>& condition);
void wakeWaiters();
/// On a new thread, runs `unlocked`, which may not use CUDA, and then `locked` as a call of its own.
void runAside(std::function<void()> unlocked, std::function<void()> locked);
bool isAside();

/// Whether this process is a fork of one that had started to use CUDA.
bool isForked();
/// From here on, forks are told apart, and an exit on another thread interrupts a kernel.
void watchProcess();
bool isExiting();

} // namespace ferry::cuda
