#!/usr/bin/env node
// npm links a command at install time, before anything is built, so this file must be in the repository.
import '../dist/main.js';
