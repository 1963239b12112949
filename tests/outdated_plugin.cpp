// All that the program may read of a plug-in for another version.
extern "C" const char* parproof_version() { return "0.0.0"; }
