-- Exporting or erasing one person's data must not read every server's log.
CREATE INDEX admin_actions_by_admin ON admin_actions (admin_id);
CREATE INDEX admin_actions_by_user ON admin_actions (user_id);
