parser grammar Transactions;

transactionStatement
    : (BT | ET | END TRANSACTION)                                              # nest
    | ABORT (WORK | TRANSACTION)? abortion                                     # abort
    | (BEGIN (WORK | TRANSACTION)? | START TRANSACTION) (','? beginSetting)*   # begin
    | COMMIT (WORK | TRANSACTION)? RELEASE?                                    # commit
    | ROLLBACK (WORK | TRANSACTION)? (RELEASE | TO SAVEPOINT? identifier | abortion) # rollback
    | PREPARE TRANSACTION STRING                                               # prepareTransaction
    | SAVEPOINT identifier                                                     # savepoint
    | RELEASE SAVEPOINT? identifier                                            # releaseSavepoint
    | SET ((SESSION (WORD AS TRANSACTION)? | TRANSACTION) setting | userTimeout)
      (','? setting)*                                                          # setSettings
    ;

abortion : STRING? ((FROM source (',' source)*)? WHERE expression)? ;

beginSetting : (NUMBER | '?' | variable) | shortLevel | setting ;

setting
    : ISOLATION LEVEL isolationLevel
    | READ (ONLY | WRITE)
    | PRIORITY simpleValue
    | LABEL simpleValue
    | userTimeout
    | ON TIMEOUT ROLLBACK (QUERY | TRANSACTION)
    ;

shortLevel : RR | CS | RC | RU ;

isolationLevel
    : shortLevel
    | REPEATABLE READ
    | SERIALIZABLE
    | CURSOR STABILITY
    | READ (COMMITTED | UNCOMMITTED)
    ;

userTimeout : USER TIMEOUT TO? (keyword=(DEFAULT | MAXIMUM | NONE) | duration) ;

duration : simpleValue (SECONDS | SECOND | MINUTES | MINUTE)? ;
