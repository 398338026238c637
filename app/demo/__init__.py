"""`jkz demo`: the real App against localhub."""
