title: Can you pay for a hold that has run out?
intro: A hold lasts ten minutes, and the script does look at the clock. The clock is yours as well.
challenge:
  you: schedule
  goal: Get Ana a ticket after her hold has run out.
  win: {violations: {no sale after its hold ends: {min: 1}}}
  hints:
    - If the clock moves before Ana's check, she is refused.
    - The check and the sale are two statements.
    - Step Ana past her check, move the clock on, and then let her finish.
  closing: Time is a rival too. Check the hold in the statement that sells.
clock: {start: "8:00", speed: 0}
setup: ALTER TABLE seats ADD sold_at timestamptz
script: hold
fans: [{name: Ana, wants: [12A]}]
rules:
  no sale after its hold ends: SELECT 1 FROM seats s JOIN tickets t ON t.seat = s.id WHERE sold_at >= held_until
expect: {tickets: 1, violations: 0}
scripts:
  hold: |
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until WHERE id = :seat AND state = 'free';
    \if-none give-up
    \await pay
    SELECT fan AS holder FROM seats WHERE id = :seat AND held_until > :now;
    \if-none give-up
    UPDATE seats SET state = 'sold', sold_at = :now WHERE id = :seat \;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
