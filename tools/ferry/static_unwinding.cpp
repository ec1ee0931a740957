// A static program's start-up code registers its unwind entries with libgcc, which then sorts them all at the first
// exception: ten times the cost of a small run. Left unregistered, they are found in the table that the linker sorted.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" void __wrap___register_frame_info(const void* /*entries*/, void* /*object*/) {}
extern "C" void* __wrap___deregister_frame_info(const void* /*entries*/) { return nullptr; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
