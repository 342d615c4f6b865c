# The crowd for a comparison of scripts that come with no scenario.
title: 400 fans rush the theatre
venue: theatre
pool: 16
vars: {think: 50ms}
crowd: {size: 400, over: 2s, wants: front, script: row-lock, seed: 7}
